"""Estimates of counts that are out of reach."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _core
from ._arguments import SearchKeywords, search_from, whole
from ._grids import Puzzle, Variant, one_grid, options_from
from ._options import Items
from ._packing import parse_packing
from ._problem import ItemKeywords, pose

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Estimate:
    """An estimate of a count, with its 95% interval.

    Attributes:
        high: `math.inf` where the sample supports no upper end.
        finished: False if the time ran out. The figures are then those of the last sample that was whole.
    """

    count: int
    low: int
    high: int | float
    finished: bool


def estimate(
    puzzle: Puzzle,
    *,
    probes: int | None = None,
    seed: int = 1,
    variant: Variant | None = None,
    **keywords: "Unpack[SearchKeywords]",
) -> Estimate:
    """Estimate what `count` would give.

    Args:
        probes: How many random walks to take. By default, as many as bring the error to 1%, or take some
            seconds.
        seed: The same seed gives the same figures, on any number of threads.
    """
    return _estimate(one_grid(puzzle, options_from(variant)), probes, seed, search_from(**keywords))


def estimate_covers(
    options: Iterable[Items],
    *,
    probes: int | None = None,
    seed: int = 1,
    costs: object = None,
    **keywords: "Unpack[ItemKeywords]",
) -> Estimate:
    """Estimate what `count_covers` would give. The arguments are those of `covers` and `estimate`."""
    problem, search = pose(options, **keywords)
    return _estimate(problem.core, probes, seed, search)


def estimate_packings(
    text: str,
    *,
    probes: int | None = None,
    seed: int = 1,
    leave: str | Iterable[str] = (),
    **keywords: "Unpack[SearchKeywords]",
) -> Estimate:
    """Estimate what `count_packings` would give. The arguments are those of `pack` and `estimate`."""
    search = search_from(**keywords)
    return _estimate(parse_packing(text, leave, search), probes, seed, search)


def _estimate(
    problem: _core.Grids | _core.CoverProblem | _core.Packing,
    probes: int | None,
    seed: int,
    search: _core.Search,
) -> Estimate:
    search.seed = whole("seed", seed)
    count, low, high, finished = _core.estimate(
        problem, 0 if probes is None else whole("probes", probes, 1), search
    )
    return Estimate(count, low, math.inf if high is None else high, finished)
