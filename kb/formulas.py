"""Rules over traits, as the text format writes them: `wings and not flies`, or `yes if boxy; no if liquid or gas`."""

import re

from engine.facts import Fact

# Alternatives, each a list of traits with the answer that they must have.
Formula = list[list[tuple[str, bool]]]
# The first formula that surely holds gives its verdict. With no verdict, the formula's own truth is the answer.
Derivation = list[tuple[Fact | None, Formula]]

_LITERAL = r"(?:not )?[\w.]+"
_FORMULA = rf"{_LITERAL}(?: (?:and|or) {_LITERAL})*"


def parse_derivation(text: str) -> Derivation | None:
    if re.fullmatch(_FORMULA, text):
        return [(None, _formula(text))]
    cases = [re.fullmatch(rf"(yes|no|varies) if ({_FORMULA})", case.strip()) for case in text.split(";")]
    return [(Fact[case[1].upper()], _formula(case[2])) for case in cases if case] if all(cases) else None


def operands(derivation: Derivation) -> set[str]:
    return {trait for _, formula in derivation for term in formula for trait, _ in term}


def _formula(text: str) -> Formula:
    return [
        [(literal.removeprefix("not "), not literal.startswith("not ")) for literal in term.split(" and ")]
        for term in text.split(" or ")
    ]
