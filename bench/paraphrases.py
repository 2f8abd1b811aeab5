"""Calibrate the encoder's threshold on the base's own wordings: python -m bench.paraphrases

Each wording is read twice: with the wordings that the grammar would match hidden, when taking its own trait is right,
and with its whole trait hidden, when taking any trait is wrong.
"""

import numpy as np
import platformdirs

from engine.reading.keys import broad_key
from engine.reading.paraphrases import TAKEN, Paraphrases, as_text
from kb.cache import load
from kb.encoder import load_encoder
from kb.reading import load_index, load_vectors

THRESHOLDS = sorted({0.7, 0.75, 0.8, 0.85, 0.9, 0.95, TAKEN})


def main() -> None:
    cache = platformdirs.user_cache_path("hunch")
    index, encoder = load_index(load(), cache), load_encoder(None, cache)
    if encoder is None:
        raise SystemExit(1)
    wordings = index.phrases.written
    vectors = load_vectors(encoder, [as_text(wording.sentence) for wording in wordings], cache)
    paraphrases = Paraphrases(wordings, vectors, encoder, index.offers)
    traits = np.array([wording.clause.subject for wording in wordings])
    keys = np.array([broad_key(wording.sentence.frame, wording.sentence.body) for wording in wordings])
    counts = np.zeros((len(THRESHOLDS), 4), int)
    offered = np.zeros(2, int)
    for row, wording in enumerate(wordings):
        nearness, sentence = vectors @ vectors[row], wording.sentence
        among_kin = paraphrases.ranked(np.where(keys == keys[row], np.float32(-1), nearness))
        among_strangers = paraphrases.ranked(np.where(traits == traits[row], np.float32(-1), nearness))
        if ((traits == traits[row]) & (keys != keys[row])).any():
            found = traits[row] in paraphrases.offered(among_kin)[:3]
            offered += (found, 1)
        asked = ~wording.clause if sentence.negated else wording.clause
        for line, least in enumerate(THRESHOLDS):
            taken = paraphrases.taken(sentence, among_kin, least)
            stray = paraphrases.taken(sentence, among_strangers, least)
            unguarded = among_strangers[0].nearness >= least
            counts[line] += (taken == asked, taken not in (None, asked), stray is not None, unguarded)
    print(f"{len(wordings)} wordings; the right trait is among the offers for {offered[0] / offered[1]:.1%}")
    print("threshold   right   wrong   wrong with its trait hidden   the same without the guards")
    for least, (right, wrong, stray, unguarded) in zip(THRESHOLDS, counts, strict=True):
        print(f"{least:>9.2f}{right:>8}{wrong:>8}{stray:>30}{unguarded:>30}")


if __name__ == "__main__":
    main()
