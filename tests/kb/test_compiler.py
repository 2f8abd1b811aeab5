import pytest

from engine.facts import Fact
from engine.reading import Reader
from kb import cache
from kb.check import check
from kb.compiler import compile_base
from kb.entries import source_files
from kb.released import record_ids
from tests.kb.conftest import ibis, like_ibis


@pytest.mark.parametrize(
    ("fields", "trait", "fact"),
    [
        ("", "flies", Fact.YES),
        ("", "wings", Fact.YES),
        ("", "hard", Fact.NO),
        ("", "sings", Fact.UNKNOWN),
        ("", "heavy", Fact.VARIES),
        ("", "from.peru", Fact.UNKNOWN),
        ("", "kind.bird", Fact.YES),
        ("no: flies", "wings", Fact.YES),
        ("no: wings", "flies", Fact.NO),
        ("varies: wings", "flies", Fact.VARIES),
        ("yes: hard", "soft", Fact.NO),
        ("likely: sings", "sings", Fact.UNKNOWN),
        ("checked: habits", "sings", Fact.NO),
        ("weight: 1-2kg", "heavy", Fact.NO),
        ("weight: 11kg", "heavy", Fact.VARIES),
        ("from: egypt", "from.africa", Fact.YES),
        ("from: egypt", "from.peru", Fact.NO),
        ("from: africa", "from.egypt", Fact.UNKNOWN),
        ("from: ~egypt", "from.africa", Fact.VARIES),
        ("from: any | no: from.peru", "from.peru", Fact.NO),
        ("also: ~stone", "kind.stone", Fact.VARIES),
    ],
)
def test_what_an_entry_comes_to(data, fields, trait, fact):
    base = compile_base(data(ibis(fields)))
    assert base.problems == []
    assert base.knowledge.fact("ibis", trait) is fact


def test_a_trait_outside_its_scope_is_a_sure_no(data):
    assert compile_base(data()).knowledge.fact("stone", "sings") is Fact.NO


def test_a_class_varies_where_its_members_differ_from_a_default(data):
    knowledge = compile_base(data(like_ibis("lark", "yes: sings") + ibis("no: flies"))).knowledge
    assert knowledge.fact("bird", "flies") is Fact.YES
    stony = "".join(like_ibis(name, "yes: sings").replace("is: bird", "is: stone") for name in "abc")
    assert compile_base(data(stony)).knowledge.fact("stone", "sings") is Fact.VARIES


def test_odds_are_soft_and_ordered_by_sureness(data):
    def odds(fields):
        knowledge = compile_base(data(ibis(fields))).knowledge
        return knowledge.odds[knowledge.thing_index["ibis"], knowledge.trait_index["sings"]]

    ladder = [odds(f"{label}: sings") for label in ("no", "unlikely", "varies", "likely", "yes")]
    assert ladder == sorted(set(ladder))
    assert 0 < ladder[0] < odds("") < ladder[-1] < 255


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (ibis("yes: fliess"), 4, "did you mean flies?"),
        (ibis("yes: sings | no: sings"), 4, "both yes and no"),
        (ibis("yes: flies | no: wings"), 4, "so wings must be yes"),
        (ibis("yes: hard soft"), 4, "must be no"),
        (ibis("weight: 3 stone"), 4, "is no weight"),
        (ibis("weight: 1,5kg"), 4, "is no weight"),
        (ibis("from: atlantis"), 4, "no from 'atlantis'"),
        (ibis("colour: red"), 4, "no field 'colour'"),
        (ibis("just words"), 4, "expected 'field: value'"),
        (ibis("was: stone"), 4, "in use elsewhere"),
        (ibis().replace("is: bird", "is: ibis"), 2, "its own ancestor"),
        (ibis().replace("fame: 3", "fame: 10"), 2, "fame from 1 to 9"),
        (ibis().replace("thing ibis", "thing bird"), 1, "already used"),
        (ibis().replace("an ibis", "a Stone"), 1, "already used"),
        (ibis().replace("thing ibis:", "thing Ibis"), 1, "expected 'KEYWORD id: title'"),
        (ibis().encode("utf-16"), 1, "not UTF-8"),
    ],
)
def test_an_error_names_its_file_and_line_and_quarantines_only_that_thing(data, text, line, message):
    base = compile_base(data(text))
    assert {(p.path.name, p.line) for p in base.problems if message in p.message} == {("more.txt", line)}
    assert {thing.id for thing in base.knowledge.things} == {"bird", "stone"}


def test_files_as_windows_saves_them(data):
    base = compile_base(data("\ufeff" + ibis("yes: sings").replace("\n", " \r\n").replace("  ", "\t")))
    assert base.knowledge.fact("ibis", "sings") is Fact.YES


def test_two_traits_cannot_share_a_wording(data):
    (error,) = check(data("group more: More\n  for: beast\ntrait soars: Does it soar?\n  say: does he fly\n")).errors
    assert "already means flies" in error.message


def test_traits_of_different_realms_may_share_a_wording_and_each_gets_it_in_its_own(data):
    folder = data(
        ibis("yes: flies")
        + "realm sport: sport ⚽\nclass gear: gear 🎒\n  is: anything | realm: sport\n"
        + "thing kite: a kite 🪁\n  is: gear | fame: 5 | about: On a string.\n  yes: soars\n"
        + "group more: More\n  for: gear\ntrait soars: Does it soar?\n  say: does he fly\n"
    )
    reader = Reader(compile_base(folder).knowledge)
    assert check(folder).errors == []
    read = [reader.read("does it fly", realm).query.lone_trait.subject for realm in ("nature", "sport")]
    assert read == ["flies", "soars"]


def test_a_released_id_must_stay_or_be_redirected(data):
    folder = data(ibis())
    record_ids(compile_base(folder).knowledge, folder)
    renamed = ibis().replace("thing ibis", "thing wader")
    assert ["thing ibis" in error.message for error in check(data(renamed)).errors] == [True]
    assert check(data(renamed + "  was: ibis\n")).errors == []
    assert compile_base(folder).knowledge.thing("ibis").id == "wader"


def test_the_cache_is_used_until_a_fact_changes_and_survives_damage(data, tmp_path, monkeypatch):
    compiles = []
    compile_apart = cache._compile_apart
    monkeypatch.setattr(cache, "_compile_apart", lambda folder: compiles.append(1) or compile_apart(folder))
    store = tmp_path / "cache"
    assert [len(cache.load(data(text), store).things) for text in ("", "", ibis())] == [2, 2, 3]
    assert len(compiles) == 2
    for file in store.iterdir():
        file.write_bytes(b"junk")
    assert len(cache.load(data(), store).things) == 2


def test_a_linked_folder_is_read(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "things.txt").touch()
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "linked").symlink_to(tmp_path / "mine")
    assert source_files(tmp_path / "data") == [tmp_path / "data" / "linked" / "things.txt"]
