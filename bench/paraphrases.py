"""Measure the encoder on the base's own wordings: python -m bench.paraphrases

For the threshold, each wording is read twice: with the wordings that the grammar would match hidden, when taking its
own trait is right, and with its whole trait hidden, when taking any trait is wrong. For the offers, a third of the
wordings are hidden and then asked.
"""

import zlib
from itertools import compress

import numpy as np
import platformdirs

from engine.knowledge import Floats, Knowledge
from engine.reading.keys import broad_key
from engine.reading.offers import Offers
from engine.reading.paraphrases import TAKEN, Encode, Paraphrases, as_text
from engine.reading.phrases import Wording
from engine.reading.vectors import Levels
from kb.cache import load
from kb.encoder import load_encoder
from kb.reading import load_index, load_vectors

THRESHOLDS = sorted({0.7, 0.8, 0.85, 0.95, TAKEN})


def _key(wording: Wording) -> str:
    return broad_key(wording.sentence.frame, wording.sentence.body)


def _unit(levels: Levels) -> Floats:
    return np.asarray(levels / np.linalg.norm(levels), np.float32)


def thresholds(wordings: list[Wording], vectors: Levels, paraphrases: Paraphrases) -> None:
    traits = np.unique([each.clause.subject for each in wordings], return_inverse=True)[1]
    keys = np.unique([_key(each) for each in wordings], return_inverse=True)[1]
    counts = np.zeros((len(THRESHOLDS), 4), int)
    for row, wording in enumerate(wordings):
        vector, sentence = _unit(vectors[row]), wording.sentence
        among_kin = paraphrases.ranked(vector, keys == keys[row])
        among_strangers = paraphrases.ranked(vector, traits == traits[row])
        asked = ~wording.clause if sentence.negated else wording.clause
        for line, least in enumerate(THRESHOLDS):
            taken, stray = (paraphrases.taken(sentence, among, least) for among in (among_kin, among_strangers))
            unguarded = among_strangers[0].nearness >= least
            counts[line] += (taken == asked, taken not in (None, asked), stray is not None, unguarded)
    print(f"Of {len(wordings)} wordings:")
    print("threshold   right   wrong   wrong with its trait hidden   the same without the guards")
    for least, (right, wrong, strays, all_strays) in zip(THRESHOLDS, counts, strict=True):
        print(f"{least:>9.2f}{right:>8}{wrong:>8}{strays:>30}{all_strays:>30}")


def offers(knowledge: Knowledge, wordings: list[Wording], vectors: Levels, encode: Encode) -> None:
    questions = {_key(each) for each in wordings if each.text == knowledge.trait(each.clause.subject).question}
    kept = np.array([_key(each) in questions or zlib.crc32(_key(each).encode()) % 3 > 0 for each in wordings])
    by_words = Offers(knowledge, compress(wordings, kept))
    by_meaning = Paraphrases(list(compress(wordings, kept)), vectors[kept], encode, by_words)
    found = []
    for row in np.flatnonzero(~kept):
        sentence, trait = wordings[row].sentence, wordings[row].clause.subject
        near = by_meaning.offered(by_meaning.ranked(_unit(vectors[row])))
        found.append([trait in by_words.best(sentence, [], paraphrased) for paraphrased in (near, [])])
    with_it, without = np.mean(found, axis=0)
    print(f"Of {len(found)} hidden wordings, the right trait is offered for {with_it:.1%}; without it, {without:.1%}")


def main() -> None:
    knowledge, cache = load(), platformdirs.user_cache_path("hunch")
    index, encoder = load_index(knowledge, cache), load_encoder(None, cache)
    if encoder is None:
        raise SystemExit(1)
    wordings = index.phrases.written
    vectors = load_vectors(encoder, [as_text(wording.sentence) for wording in wordings], cache)
    thresholds(wordings, vectors, Paraphrases(wordings, vectors, encoder, index.offers))
    offers(knowledge, wordings, vectors, encoder)


if __name__ == "__main__":
    main()
