import pytest

from engine.facts import Fact
from kb.compiler import compile_base
from tests.kb.conftest import ibis


def ruled(data, rule, fields=""):
    return compile_base(
        data(f"group more: More\n  for: anything\ntrait odd: Is it odd?\n  rule: {rule}\n{ibis(fields)}")
    )


@pytest.mark.parametrize(
    ("rule", "fields", "fact"),
    [
        ("wings and not hard", "", Fact.YES),
        ("hard or not wings", "", Fact.NO),
        ("hard and wings or soft", "", Fact.YES),
        ("wings and sings", "", Fact.UNKNOWN),
        ("hard and sings", "", Fact.NO),
        ("wings and sings", "varies: sings", Fact.VARIES),
        ("not sings", "likely: sings", Fact.UNKNOWN),
        ("no if hard; yes if wings", "", Fact.YES),
        ("no if soft; yes if wings", "", Fact.NO),
        ("yes if hard; no if sings", "", Fact.UNKNOWN),
        ("yes if wings", "no: odd", Fact.NO),
        ("yes if wings", "checked: more", Fact.YES),
        ("from.africa", "from: egypt", Fact.YES),
    ],
)
def test_a_trait_follows_from_others(data, rule, fields, fact):
    assert ruled(data, rule, fields).knowledge.fact("ibis", "odd") is fact


@pytest.mark.parametrize(("rule", "message"), [("wings and fins", "no trait 'fins'"), ("wings if", "a rule reads")])
def test_a_bad_rule_is_an_error(data, rule, message):
    (problem,) = ruled(data, rule).problems
    assert message in problem.message
