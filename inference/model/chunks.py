"""Splits long work into parts, which bounds the memory in use."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def chunks(
    things: Iterable[T], size_of: Callable[[T], int], full_at: int, most: int | None = None
) -> Iterator[list[T]]:
    """A chunk ends once its sizes add up to `full_at`, or it has `most` things."""
    chunk: list[T] = []
    size = 0
    for thing in things:
        chunk.append(thing)
        size += size_of(thing)
        if size >= full_at or len(chunk) == most:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
