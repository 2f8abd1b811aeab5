import io

import pytest

from kb import label
from kb.check import check
from kb.compiler import compile_base
from kb.popularity import popularity
from tests.kb.conftest import ibis

STORK = "thing stork: a stork 🐦\n  is: bird | fame: 3\n  about: {}\n  {}\n"


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        (STORK.format("A wader.", ""), "more.txt:7: stork: it is described just as ibis is"),
        (STORK.format("Tall.", "aka: Ibis"), "more.txt:8: stork: the alias 'Ibis' is the name of its relative"),
        (STORK.format("Tall.", "size: 10cm | weight: 4t"), "more.txt:8: stork: nothing of this size weighs so much"),
    ],
)
def test_a_duplicate_a_clash_or_an_impossible_weight_is_quarantined(data, entry, said):
    folder = data(ibis() + entry)
    (error,) = check(folder).errors
    assert said in str(error)
    assert compile_base(folder).quarantined == ["stork"]


def test_twins_and_thin_profiles_are_noted_with_their_lines(data):
    report = check(data(ibis() + STORK.format("Tall.", "")))
    notes = "\n".join(report.notes)
    assert report.errors == []
    assert "no sure fact separates: 2 (50.0%)" in notes
    assert "more.txt:5: stork" in notes.partition("Thin profiles")[2]
    assert "separates: 0 (" in "\n".join(check(data(ibis() + STORK.format("Tall.", "no: flies"))).notes)


def test_the_bench_lists_what_is_there_and_what_is_missing(data, capsys, monkeypatch):
    folder = data(ibis("aka: sacred ibis"))
    label.main(["tree", str(folder), "--fame", "7", "--data", str(folder)])
    monkeypatch.setattr("sys.stdin", io.StringIO("Birds, stork\nsacred ibis"))
    label.main(["missing", "--data", str(folder)])
    assert capsys.readouterr().out.splitlines()[-2:] == ["beast: bird", "stork"]


def test_a_common_noun_is_thought_of_more_than_a_rare_one_of_the_same_fame():
    frequencies = {"fence": 10_000, "colander": 50}
    assert (
        6.5
        > popularity("fence", 5, frequencies)
        > popularity("colander", 5, frequencies)
        > popularity("Fence", 5, frequencies)
        == 5
    )
