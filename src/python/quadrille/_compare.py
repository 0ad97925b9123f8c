"""Engines side by side."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, cast

from . import _core
from ._arguments import UNLIMITED, search_from, whole
from ._grids import Puzzles, Variant, many_grids, options_from
from ._problem import pose

Posed: TypeAlias = Mapping[str, Any]
Problems: TypeAlias = Posed | Sequence[Posed] | Mapping[Any, Posed]

_NODES_FOR_A_PUZZLE = 500_000
_SECONDS_FOR_A_PROBLEM = 10.0


@dataclass(frozen=True)
class Measurement:
    """One engine's result on the puzzles, or on one problem. `pandas.DataFrame` takes a list of them.

    Attributes:
        engine: Its name.
        puzzles: How many it was given. A problem counts as one.
        us_per_puzzle: Microseconds, the median of the repeats.
        nodes: Values placed or options chosen, in all, or None if the engine does not count them.
        guesses: Likewise, choices among two or more candidates.
        gave_up: Puzzles on which the budget ran out. If any, the costs are lower bounds.
        failure: Empty if every answer passed its check.
        problem: Its name. This and the next two are None on puzzles.
        outcome: What came of the problem.
        solutions: The count that it gave or reached. Only a solved problem's is to be trusted.
    """

    engine: str
    puzzles: int
    us_per_puzzle: float | None
    nodes: int | None
    guesses: int | None
    gave_up: int
    failure: str
    problem: str | None = None
    outcome: Literal["solved", "wrong", "failed", "gave-up", "unchecked"] | None = None
    solutions: int | None = None


def compare(
    puzzles: Puzzles | Problems,
    engines: Sequence[str] | None = None,
    *,
    externals: Mapping[str, str] | None = None,
    first: bool = False,
    sample: int | None = 500,
    seed: int = 1,
    shuffle: bool = False,
    repeat: int | None = None,
    max_nodes: int | Literal["auto"] | None = "auto",
    timeout: float | Literal["auto"] | None = "auto",
    variant: Variant | None = None,
) -> list[Measurement]:
    """Time engines on a sample of puzzles, or on exact-cover problems, and count their work.

    Args:
        puzzles: Puzzles; or a problem, a list of problems, or a dict of them by name. A problem is a dict of
            the arguments of `covers` that state it, as `read_cover` gives.
        engines: By default those of the ladder. One that cannot do an input has no row for it.
        externals: Other people's programs, as shell commands by name.
        first: Stop at one solution, without proving it unique or counting the others.
        sample: How many puzzles to draw, or None for all.
        shuffle: Replace each puzzle by a random equivalent.
        repeat: Timed runs. By default 3, or 1 for the slow ones among several problems.
        max_nodes: By default 500,000 for a puzzle, and no limit for a problem.
        timeout: By default 10 seconds for a problem, and no limit for a puzzle.
    """
    named = _named_problems(puzzles)
    if named and variant is not None:
        raise ValueError("variant is for puzzles, and these are exact-cover problems")
    if max_nodes == "auto":
        max_nodes = None if named else _NODES_FOR_A_PUZZLE
    if timeout == "auto":
        timeout = _SECONDS_FOR_A_PROBLEM if named else None
    search_from(timeout=timeout)  # Refuses a bad one.
    options = _core.CompareOptions(
        engines.split(",") if isinstance(engines, str) else engines,
        list((externals or {}).items()),
        first,
        whole("sample", sample or 0),
        whole("seed", seed),
        shuffle,
        None if repeat is None else whole("repeat", repeat, 1, 1_000_000),
        UNLIMITED if max_nodes is None else whole("max_nodes", max_nodes),
        math.inf if timeout is None else timeout,
    )
    grids = None if named else many_grids(cast(Puzzles, puzzles), options_from(variant))[0]
    problems = [(name, _core_of(name, posed)) for name, posed in named]
    return [Measurement(*row) for row in _core.compare(grids, problems, options)]


def _named_problems(given: object) -> list[tuple[str, object]]:
    """None at all if these are puzzles. Problems without names are numbered from 0."""
    if isinstance(given, Mapping):
        if not given:
            raise ValueError("there is no problem to compare on")
        is_one = "options" in given and not isinstance(given["options"], Mapping)
        return [("0", given)] if is_one else [(str(name), posed) for name, posed in given.items()]
    if isinstance(given, list | tuple) and any(isinstance(posed, Mapping) for posed in given):
        return [(str(number), posed) for number, posed in enumerate(given)]
    return []


def _core_of(name: str, posed: object) -> _core.CoverProblem:
    keys = ("options", "primary", "secondary", "colored", "matrix", "bounds", "costs")
    if not isinstance(posed, Mapping) or "options" not in posed or posed.keys() - keys:
        raise ValueError(f"problem {name}: give a dict with 'options', and with any of {', '.join(keys[1:])}")
    try:
        return pose(**{key: value for key, value in posed.items() if key != "costs"})[0].core
    except ValueError as error:
        raise ValueError(f"problem {name}: {error}") from None
