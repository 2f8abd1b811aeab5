"""Label the traits that follow from other traits."""

from collections.abc import Mapping

import numpy as np

from kb.formulas import Derivation, Formula
from kb.labels import Label, Labels

_SURE = np.full(len(Label), Label.UNSET, np.int8)
_SURE[[Label.YES, Label.JUST_YES]] = Label.YES
_SURE[[Label.NO, Label.JUST_NO, Label.UNLISTED]] = Label.NO
_SURE[Label.VARIES] = Label.VARIES
_REVERSE = np.array([Label.YES, Label.NO, Label.VARIES, Label.UNSET], np.int8)


def derive(labels: Labels, column_of: Mapping[str, int], derivations: Mapping[str, Derivation]) -> None:
    """Fill what no entry states. Rules run in the order of their files, so one may use those above it."""
    for trait, derivation in derivations.items():
        derived = np.full(len(labels), Label.UNSET, np.int8)
        for verdict, formula in reversed(derivation):
            truth = _truth(labels, column_of, formula)
            derived = truth if verdict is None else np.where(truth == Label.YES, np.int8(verdict), derived)
        stated = labels[:, column_of[trait]]
        omitted = (stated == Label.UNLISTED) & np.isin(derived, [Label.YES, Label.VARIES])
        np.copyto(stated, derived, where=omitted | (stated == Label.UNSET))


def _truth(labels: Labels, column_of: Mapping[str, int], formula: Formula) -> Labels:
    def literal(trait: str, wanted: bool) -> Labels:
        sure = _SURE[labels[:, column_of[trait]]]
        return sure if wanted else _REVERSE[sure]

    return _joined([_joined([literal(*part) for part in term], Label.NO) for term in formula], Label.YES)


def _joined(parts: list[Labels], decisive: Label) -> Labels:
    order = (decisive, Label.UNSET, Label.VARIES)
    stacked = np.array(parts)
    return np.select([(stacked == label).any(axis=0) for label in order], order, _REVERSE[decisive]).astype(np.int8)
