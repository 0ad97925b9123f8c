"""Packing puzzles, drawn as text."""

import time
import warnings
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import SearchKeywords, limit_from, search_from
from ._stream import solutions_in

if TYPE_CHECKING:
    from typing_extensions import Unpack


def pack(
    text: str,
    distinct: bool = False,
    *,
    leave: str | Iterable[str] = (),
    limit: int | None = None,
    **keywords: "Unpack[SearchKeywords]",
) -> Generator[NDArray[np.int32], None, None]:
    """Yield each solution as an array with a piece's number in each cell, or -1 for none.

    The array has rows and columns, and for a solid board layers too. Pieces are numbered from 0 in the order
    of the text. Of P pieces, the copies of number N are N, N + P, N + 2 * P and so on.

    Args:
        text: The puzzle, as in "board 6x10\\npieces pentominoes".
        distinct: Whether to yield just one of the solutions that are rotations or reflections of each other.
        leave: Cells to take out of the board, as in "r1c2,r4c5" or ["r1c2z3"].
        limit: Stop at this many solutions.
        timeout: Seconds for building the problem, and then from the first request. Past them, TimeoutError.
        memory: The most that the search may take, in bytes or as in "500M".
        engine, threads: As `help(quadrille)` says.
    """
    search = search_from(**keywords)
    return _arrays(parse_packing(text, leave, search), bool(distinct), limit_from(limit), search)


def count_packings(
    text: str,
    distinct: bool = False,
    *,
    leave: str | Iterable[str] = (),
    limit: int | None = None,
    **keywords: "Unpack[SearchKeywords]",
) -> int:
    """Count what `pack` would yield, but much faster. Raises TimeoutError if the time runs out."""
    search = search_from(**keywords)
    return parse_packing(text, leave, search).count(bool(distinct), limit_from(limit), search)


def parse_packing(text: str, leave: str | Iterable[str], search: _core.Search) -> _core.Packing:
    """Builds the problem within the budget, and leaves the search what remains of its time."""
    cells = leave.replace(",", " ").split() if isinstance(leave, str) else [str(cell) for cell in leave]
    if not isinstance(text, str):
        raise ValueError(f"the puzzle must be text, not a {type(text).__name__}; of a file, pass read_text()")
    start = time.monotonic()
    packing = _core.Packing.parse(text, cells, search)
    search.seconds = max(search.seconds - (time.monotonic() - start), 0)
    for warning in packing.warnings:
        warnings.warn(warning, stacklevel=3)
    return packing


def _arrays(
    packing: _core.Packing, distinct: bool, limit: int, search: _core.Search
) -> Generator[NDArray[np.int32], None, None]:
    with closing(solutions_in(packing.solutions(distinct, limit, search))) as solutions:
        for solution in solutions:
            layers = np.array(packing.numbers_in_cells(solution), np.int32).reshape(packing.extent)
            yield layers[0] if len(layers) == 1 else np.moveaxis(layers, 0, -1)
