"""Engines side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import _core
from ._arguments import UNLIMITED, whole
from ._grids import Puzzles, Variant, many_grids, options_from


@dataclass(frozen=True)
class Measurement:
    """One engine's result. `pandas.DataFrame` takes a list of them.

    Attributes:
        engine: Its name.
        puzzles: How many it was given.
        us_per_puzzle: Microseconds, the median of the repeats.
        nodes: Values placed, over all the puzzles, or None if the engine does not count them.
        guesses: Likewise, choices among two or more candidates.
        gave_up: Puzzles on which it reached `max_nodes`. If any, the costs are lower bounds.
        failure: Empty if every answer passed its check.
    """

    engine: str
    puzzles: int
    us_per_puzzle: float | None
    nodes: int | None
    guesses: int | None
    gave_up: int
    failure: str


def compare(
    puzzles: Puzzles,
    engines: Sequence[str] | None = None,
    *,
    first: bool = False,
    sample: int | None = 500,
    seed: int = 1,
    shuffle: bool = False,
    repeat: int = 3,
    max_nodes: int | None = 500_000,
    variant: Variant | None = None,
) -> list[Measurement]:
    """Time engines on a sample of the puzzles, or on all if `sample` is None, and count their work.

    By default the engines are those of the ladder, from "naive" up. One that cannot do these puzzles is left
    out. With `shuffle`, each puzzle is replaced by a random equivalent.
    """
    if isinstance(engines, str):
        engines = engines.split(",")
    rows = _core.compare(
        many_grids(puzzles, options_from(variant))[0],
        _core.ladder_of_engines() if engines is None else engines,
        first,
        whole("sample", sample or 0),
        whole("seed", seed),
        shuffle,
        whole("repeat", repeat, 1, 1_000_000),
        UNLIMITED if max_nodes is None else whole("max_nodes", max_nodes),
    )
    return [Measurement(*row) for row in rows]
