"""Lengths in UTF-16 units, the strictest way in which a platform may count a limit."""


def units(words: str) -> int:
    return len(words.encode("utf-16-le", "surrogatepass")) // 2


def first(words: str, most: int) -> str:
    return words.encode("utf-16-le", "surrogatepass")[: 2 * most].decode("utf-16-le", "ignore")


def trimmed(words: str, most: int) -> str:
    return words if units(words) <= most else first(words, most - 1).rstrip() + "…"
