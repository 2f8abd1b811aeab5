from dataclasses import replace

from engine.facts import Fact
from engine.memory import Lesson
from kb.compiler import compile_base
from kb.exporting import export
from tests.kb.conftest import ibis


def test_an_export_compiles_as_it_is(data):
    knowledge = compile_base(data(ibis())).knowledge
    lesson = Lesson(7, "Zoë's | bird", "ibis", (("sings", 1.0), ("wings", -1.0), ("flies", 0.6), ("hard", 0.0)))
    corrections = {("ibis", "flies"): Fact.NO, ("ibis", "kind.bird"): Fact.NO, ("bird", "sings"): None}
    base = compile_base(data(ibis() + export(knowledge, corrections, [lesson, replace(lesson, number=8)])))
    assert base.problems == []
    assert base.knowledge.fact("ibis", "flies") is Fact.NO
    assert base.knowledge.thing("zoes_bird_taught_7").name == lesson.name
    assert base.knowledge.fact("zoes_bird_taught_7", "sings") is Fact.UNKNOWN
