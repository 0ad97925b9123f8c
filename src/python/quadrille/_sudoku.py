"""Reading, solving, counting and checking."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, overload

from . import _core
from ._arguments import is_missing, limit_from, search_from
from ._grids import (
    Document,
    Form,
    Puzzle,
    Puzzles,
    Values,
    Variant,
    Words,
    like,
    many_grids,
    one_grid,
    options_from,
    words,
)


@dataclass(frozen=True)
class Result(Generic[Form]):
    """What `solve` found.

    Attributes:
        verdict: "unique", "multiple" or "none"; "solved" under `first`; "unknown" if the time ran out.
        solution: One solution, in the form that the puzzle came in, or None. For a dict or a link, it is a
            string.
    """

    verdict: str
    solution: Form | None


@dataclass(frozen=True)
class Check:
    """What `check` found.

    Attributes:
        verdict: "right", "partial", "wrong" or "missing"; for the clues, "minimal", "reducible", "multiple"
            or "none"; "unknown" if the time ran out.
        detail: Names a cell that is wrong or blank, or the clues of which any one can go.
    """

    verdict: str
    detail: str


def read(
    path: str | os.PathLike[str], *, column: str | int | None = None, variant: Variant | None = None
) -> Values:
    """Read a file in any form that the program reads, as an array with a puzzle in each row.

    `column` picks a table's column, by name or by number from 1, or a key in JSON. So that rows keep their
    places, a record that is no puzzle, or is of another size than the first, raises ValueError with its line.
    """
    os.stat(path)  # For the usual FileNotFoundError.
    options = options_from(variant, column="" if column is None else str(column))
    reading = _core.read_file(os.fsencode(path), options)
    if reading.faults:
        line, cause = reading.faults[0]
        raise ValueError(f"{path}:{line}: {cause}")
    if len(reading.grids) == 0:
        raise ValueError(f"{path}: no puzzle found")
    if reading.grids.has_pencilmarks:
        raise ValueError(f"{path}: an array cannot hold pencilmarks; pass such puzzles as strings")
    if reading.grids.has_own_rules(options):
        raise ValueError(f"{path}: an array cannot hold the puzzle's rules; pass the file's text instead")
    return reading.grids.array()


@overload
def solve(
    puzzle: Document,
    *,
    first: bool = ...,
    variant: Variant | None = ...,
    engine: str = ...,
    timeout: float | None = ...,
    memory: int | str | None = ...,
) -> Result[str]: ...
@overload
def solve(
    puzzle: Form,
    *,
    first: bool = ...,
    variant: Variant | None = ...,
    engine: str = ...,
    timeout: float | None = ...,
    memory: int | str | None = ...,
) -> Result[Form]: ...
def solve(
    puzzle: Any,
    *,
    first: bool = False,
    variant: Variant | None = None,
    engine: str = "auto",
    timeout: float | None = None,
    memory: int | str | None = None,
) -> Result[Any]:
    """Find a solution and, unless `first` is set, prove whether it is the only one."""
    grid = one_grid(puzzle, options_from(variant))
    codes = _core.solve_in_place(grid, first, search_from(engine, 1, timeout, memory))
    return Result(_core.VERDICTS[codes[0]], like(puzzle, grid) if grid.array()[0, 0] else None)


def solve_many(
    puzzles: Puzzles,
    *,
    first: bool = False,
    variant: Variant | None = None,
    engine: str = "auto",
    threads: int | None = 1,
    timeout: float | None = None,
    memory: int | str | None = None,
) -> tuple[Values, Words]:
    """Solve each row of an array of shape (N, 81) or (N, 9, 9), or likewise for another size.

    Returns the solutions, as uint8 in the same shape and all zero where there is none, and an array of the
    verdicts as strings, so that `verdicts == "unique"` is a mask.
    """
    grids, shape = many_grids(puzzles, options_from(variant))
    codes = _core.solve_in_place(grids, first, search_from(engine, threads, timeout, memory))
    return grids.array().reshape(shape), words(codes, _core.VERDICTS)


def count(
    puzzle: Puzzle,
    *,
    limit: int | None = None,
    variant: Variant | None = None,
    engine: str = "auto",
    threads: int | None = 1,
    timeout: float | None = None,
    memory: int | str | None = None,
) -> int:
    """Count the solutions exactly, or up to `limit`. Raises TimeoutError if the time runs out."""
    return _core.count(
        one_grid(puzzle, options_from(variant)),
        limit_from(limit),
        search_from(engine, threads, timeout, memory),
    )


def check(
    puzzle: Puzzle,
    answer: Puzzle | None = None,
    *,
    minimal: bool = False,
    variant: Variant | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
) -> Check:
    """Judge an answer by the rules or, with `minimal`, find the clues that the puzzle can do without."""
    grid = one_grid(puzzle, options_from(variant))
    search = search_from(timeout=timeout, memory=memory)
    if minimal:
        _refuse_answers(answer)
        codes, details = _core.check_clues(grid, search)
        return Check(_core.CLUE_VERDICTS[codes[0]], details[0])
    if answer is None or is_missing(answer):
        return Check("missing", "")
    is_own = grid.has_own_rules(options_from(variant))
    options = grid.options_for_answers() if is_own else options_from(variant, grid.symbols)
    codes, details = _core.check_answers(grid, one_grid(answer, options), search)
    return Check(_core.ANSWER_VERDICTS[codes[0]], details[0])


def check_many(
    puzzles: Puzzles,
    answers: Puzzles | None = None,
    *,
    minimal: bool = False,
    variant: Variant | None = None,
    threads: int | None = 1,
    timeout: float | None = None,
    memory: int | str | None = None,
) -> tuple[Words, list[str]]:
    """`check` for each row. Returns an array of the verdicts, and a list of the details.

    Among answers that are strings, an empty one, None or NaN is "missing".
    """
    grids, _ = many_grids(puzzles, options_from(variant))
    search = search_from(threads=threads, timeout=timeout, memory=memory)
    if minimal:
        _refuse_answers(answers)
        codes, details = _core.check_clues(grids, search)
        return words(codes, _core.CLUE_VERDICTS), details
    if answers is None:
        raise ValueError("check_many needs answers, or minimal=True")
    answers, missing = _stand_in_for_missing(answers, grids)
    proposed, _ = many_grids(answers, options_from(variant, grids.symbols))
    if len(proposed) != len(grids):
        raise ValueError(f"there are {len(grids)} puzzles and {len(proposed)} answers")
    codes, details = _core.check_answers(grids, proposed, search)
    verdicts = words(codes, _core.ANSWER_VERDICTS)
    for index in missing:
        verdicts[index], details[index] = "missing", ""
    return verdicts, details


def _refuse_answers(answers: object) -> None:
    if answers is not None:
        raise ValueError("minimal=True judges the clues, and takes no answer")


def _stand_in_for_missing(answers: Puzzles, puzzles: _core.Grids) -> tuple[Puzzles, list[int]]:
    """The answers with an empty grid for each string that is missing, and the rows of those."""
    if getattr(answers, "ndim", 1) != 1 or not isinstance(answers, Iterable):
        return answers, []
    rows: list[Any] = list(answers)
    missing = [index for index, row in enumerate(rows) if is_missing(row)]
    for index in missing:
        rows[index] = "." * puzzles.shape.cell_count
    return rows, missing
