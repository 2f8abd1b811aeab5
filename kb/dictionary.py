"""English words, so that a real word is never taken for a typo of a known thing."""

from spellchecker import SpellChecker

from engine.words import fold


def english_words() -> frozenset[str]:
    return frozenset(fold(word) for word in SpellChecker().word_frequency.dictionary)
