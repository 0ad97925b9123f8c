"""Solve, count, check and make Sudoku, and solve packing puzzles and any exact-cover problem.

A puzzle is a string, a list of lists or an array, with 0, -1, None, NaN or "" for a blank. The functions
named `..._many` take an array with a puzzle in each row, or a sequence of strings. Bad input raises
ValueError.

Keywords that several functions share:
    variant: A Variant, for anything but plain Sudoku with the usual boxes of its size.
    engine: A name from `quadrille engines`. The default, "auto", is the fastest that can do the job.
    threads: How many to use, or None for all the processors that this process may use.
    timeout: Seconds for each puzzle or problem.
    memory: The most that a search may hold, in bytes or as in "500M". What cannot fit raises MemoryError.
"""

from importlib.metadata import version

from ._cheapest import CheapestTimeoutError, PricedCover, cheapest_cover, cheapest_covers
from ._compare import Measurement, compare
from ._cover import count_covers, covers, option_counts, sample_covers
from ._cover_file import read_cover
from ._estimate import Estimate, estimate, estimate_covers, estimate_packings
from ._grids import Variant
from ._packing import count_packings, pack
from ._reason import Reason, explain
from ._setter import Rating, canon, canon_many, generate, rate, rate_many, shuffle, shuffle_many
from ._sudoku import Check, Result, check, check_many, count, read, solve, solve_many

__version__: str = version("quadrille")
__all__ = [
    "CheapestTimeoutError",
    "Check",
    "Estimate",
    "Measurement",
    "PricedCover",
    "Rating",
    "Reason",
    "Result",
    "Variant",
    "canon",
    "canon_many",
    "cheapest_cover",
    "cheapest_covers",
    "check",
    "check_many",
    "compare",
    "count",
    "count_covers",
    "count_packings",
    "covers",
    "estimate",
    "estimate_covers",
    "estimate_packings",
    "explain",
    "generate",
    "option_counts",
    "pack",
    "rate",
    "rate_many",
    "read",
    "read_cover",
    "sample_covers",
    "shuffle",
    "shuffle_many",
    "solve",
    "solve_many",
]
