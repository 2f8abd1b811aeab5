import io

from engine.facts import Fact
from kb import label
from kb.compiler import compile_base
from tests.kb.conftest import ibis


def test_set_rewrites_labels_and_keeps_everything_else(data, monkeypatch):
    folder = data(ibis("# Seen it.\n  weight: 1kg | yes: sings"))
    monkeypatch.setattr("sys.stdin", io.StringIO("sings varies: ibis stone\nflies no: ibis\n"))
    assert label.main(["set", "--data", str(folder)]) == 0
    knowledge = compile_base(folder).knowledge
    assert [knowledge.fact("ibis", trait) for trait in ("sings", "flies", "heavy")] == [Fact.VARIES, Fact.NO, Fact.NO]
    assert knowledge.fact("stone", "sings") is Fact.VARIES
    assert "# Seen it." in (folder / "more.txt").read_text()


def test_a_sheet_lists_the_exceptions_to_each_trait(data, capsys):
    folder = data(ibis())
    label.main(["sheet", str(folder), "--data", str(folder)])
    assert "flies | no: stone | rest yes" in capsys.readouterr().out
