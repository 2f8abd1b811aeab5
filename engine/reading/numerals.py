"""Numbers as people write them."""

_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_WORDS = {word: float(value) for value, word in enumerate(f"{_ONES} seventeen eighteen nineteen".split())}
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_WORDS |= {word: float(10 * value) for value, word in enumerate(_TENS.split("|"), 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 1_000_000}
_SMALL = rf"\d{{1,9}}(?:\.\d{{1,4}})?|(?:{_TENS}) (?:{'|'.join(_ONES.split()[1:10])})|{'|'.join(_WORDS)}"
NUMBER = rf"((?:{_SMALL}|a) (?:{'|'.join(_SCALES)})|{_SMALL}|half an?)"


def number(text: str) -> float:
    """The value of a match of `NUMBER`."""
    if text.startswith("half"):
        return 0.5
    value = 0.0
    for word in text.split():
        if word in _SCALES:
            value *= _SCALES[word]
        else:
            value += 1 if word == "a" else _WORDS[word] if word in _WORDS else float(word)
    return value
