"""Puzzles that several tests use, and a verifier that shares nothing with the library."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).parents[2]
# The example in Wikipedia's article on Sudoku.
PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"


def numbers(text: str) -> NDArray[np.int64]:
    return np.array([int(symbol) for symbol in text.replace(".", "0")])


def tier(name: str) -> NDArray[np.int64]:
    return np.array([numbers(line) for line in (ROOT / "data" / f"{name}.txt").read_text().split()])


def are_solutions(puzzles: NDArray[np.integer], solutions: NDArray[np.integer]) -> bool:
    rows = solutions.reshape(-1, 9, 9)
    boxes = rows.reshape(-1, 3, 3, 3, 3).swapaxes(2, 3).reshape(-1, 9, 9)
    full = all((np.sort(units) == np.arange(1, 10)).all() for units in (rows, rows.swapaxes(1, 2), boxes))
    return full and bool(((puzzles == 0) | (puzzles == solutions)).all())
