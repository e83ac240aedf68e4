"""Looking at every character of 100,000 answers at once."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from inference.exam.layers import Numbers

_TEXTS_AT_A_TIME = 1024


def map_characters(
    texts: Sequence[str], convert: Callable[[str], int]
) -> Iterator[tuple[slice, NDArray[np.uint32], Numbers]]:
    """For each stretch of the texts: their converted characters, and the text that each is in.

    Characters that convert to 0 are left out. Texts are numbered from the start of the stretch.
    """
    table, known = np.zeros(0x110000, np.uint32), np.zeros(0x110000, bool)
    for start in range(0, len(texts), _TEXTS_AT_A_TIME):
        part = texts[start : start + _TEXTS_AT_A_TIME]
        codes = np.frombuffer("".join(part).encode("utf-32-le", "surrogatepass"), "<u4")
        new = list(set(codes[~known.take(codes)].tolist()))
        table[new], known[new] = [convert(chr(code)) for code in new], True
        values = table.take(codes)
        owners, kept = np.repeat(np.arange(len(part)), list(map(len, part))), values > 0
        yield slice(start, start + len(part)), values[kept], owners[kept]
