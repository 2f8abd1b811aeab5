"""English words, so that a real word is never taken for a typo of a known thing, and how common each is."""

from functools import cache

from spellchecker import SpellChecker

from engine.words import WordList, fold


@cache
def word_frequencies() -> dict[str, float]:
    """In a billion words. The keys are lower-case, so no proper name finds one."""
    counts = SpellChecker().word_frequency
    return {word: count * 1e9 / counts.total_words for word, count in counts.dictionary.items()}


def english_words() -> WordList:
    return WordList(map(fold, word_frequencies()))
