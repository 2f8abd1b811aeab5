"""Keep what was worked out from the facts, until one of them is corrected."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
_clearers: list[Callable[[], None]] = []


def from_facts(size: int) -> Callable[[F], F]:
    """An LRU cache of this size."""

    def decorate(function: F) -> F:
        cached = lru_cache(size)(function)
        _clearers.append(cached.cache_clear)
        return cast(F, cached)

    return decorate


def facts_changed() -> None:
    for clear in _clearers:
        clear()
