"""Exact cover, with any hashable values as items. The arguments follow those of the package xcover."""

from collections.abc import Generator, Iterable
from contextlib import closing
from typing import TYPE_CHECKING

from . import _core
from ._arguments import limit_from, seed_from, whole
from ._options import Items
from ._problem import CoverKeywords, ItemKeywords, Problem, pose
from ._stream import solutions_in

if TYPE_CHECKING:
    from typing_extensions import Unpack


def covers(
    options: Iterable[Items],
    primary: Items | None = None,
    secondary: Items | None = None,
    colored: bool = False,
    *,
    costs: object = None,
    limit: int | None = None,
    seed: int = 1,
    **keywords: "Unpack[CoverKeywords]",
) -> Generator[list[int], None, None]:
    """Yield each exact cover as a list of option numbers from 0, ascending.

    The search goes on only as solutions are asked for, and ends when the generator is closed or dropped.

    Args:
        options: Each is a collection of items. One with no primary item is never chosen. None, NaN
            and "" pad short options, and are no items.
        primary: The items to cover exactly once. By default, all that are not secondary.
        secondary: The items to cover at most once. By default, all that are not primary if those are given.
        colored: Whether an option's "x:red" means the secondary item "x" in the colour "red". Options may
            share an item to which they give the same colour.
        matrix: Whether the options are rows of 0 and 1. The items are then the columns, by their numbers
            from 0 or a DataFrame's labels. Booleans and SciPy's sparse matrices are a matrix by default.
        bounds: For primary items to cover more or less than once: how often, or the least and the most.
        costs: Ignored, so that what `read_cover` gives suits every function.
        with_options: Only the solutions that have all of these options,
        without_options: and none of these.
        limit: Stop at this many solutions.
        seed: Varies the engines that use chance, "auto" among them.
        timeout: Seconds from the first request. After them the generator raises TimeoutError.
        engine, threads, memory: As `help(quadrille)` says.
    """
    problem, search = pose(options, primary, secondary, colored, **keywords)
    search.seed = whole("seed", seed)
    return _solutions(problem, limit_from(limit), search)


def count_covers(
    options: Iterable[Items],
    primary: Items | None = None,
    secondary: Items | None = None,
    colored: bool = False,
    *,
    costs: object = None,
    limit: int | None = None,
    **keywords: "Unpack[CoverKeywords]",
) -> int:
    """Count what `covers` would yield, but much faster. Raises TimeoutError if the time runs out."""
    problem, search = pose(options, primary, secondary, colored, **keywords)
    return problem.core.count(limit_from(limit), search)


def option_counts(
    options: Iterable[Items],
    primary: Items | None = None,
    secondary: Items | None = None,
    colored: bool = False,
    *,
    costs: object = None,
    **keywords: "Unpack[CoverKeywords]",
) -> list[int]:
    """For each option, the number of covers that have it. The arguments are those of `covers`."""
    problem, search = pose(options, primary, secondary, colored, **keywords)
    counts = dict(zip(problem.numbers, problem.core.option_counts(search), strict=True))
    return [counts.get(number, 0) for number in range(problem.size)]


def sample_covers(
    options: Iterable[Items],
    n: int,
    seed: int | None = None,
    *,
    costs: object = None,
    **keywords: "Unpack[ItemKeywords]",
) -> list[list[int]]:
    """`n` covers, each drawn uniformly and independently from all; or an empty list if there is none.

    The same seed gives the same ones. The other arguments are those of `covers`.
    """
    problem, search = pose(options, **keywords)
    samples = problem.core.sample(whole("n", n), seed_from(seed), search)
    return [problem.for_caller(sample) for sample in samples]


def _solutions(problem: Problem, limit: int, search: _core.Search) -> Generator[list[int], None, None]:
    with closing(solutions_in(problem.core.solutions(limit, search))) as solutions:
        yield from map(problem.for_caller, solutions)
