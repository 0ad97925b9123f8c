"""The cheapest exact covers."""

import numbers
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from . import _core
from ._arguments import whole
from ._options import Items
from ._problem import ItemKeywords, Problem, pose

if TYPE_CHECKING:
    from typing_extensions import Unpack

Cost: TypeAlias = int | float | Decimal

_MOST_DECIMALS = 6
_MOST_UNITS = 2**62
# How far arithmetic may have moved a float from the cost that was meant: by a few roundings or, after long
# sums and differences of larger numbers, by a billionth (of the cost, if that is below 1).
_ROUNDINGS = 4
_DRIFT = 1e-9


@dataclass(frozen=True)
class PricedCover:
    """A cover and what it costs.

    Attributes:
        cost: The exact sum: an int if all costs are ints, a Decimal if any is one, and otherwise a float.
        options: Their numbers from 0, ascending.
    """

    cost: Cost
    options: list[int]


class CheapestTimeoutError(TimeoutError):
    """The time ran out before the cheapest covers were proved to be so.

    Attributes:
        found: The best so far, in rising order of cost. There may be none.
        bound: No cover costs less.
    """

    found: list[PricedCover]
    bound: Cost


def cheapest_cover(
    options: Iterable[Items],
    costs: Iterable[Cost] | None = None,
    **keywords: "Unpack[ItemKeywords]",
) -> PricedCover | None:
    """The cover of least cost, or None if there is no cover.

    There is a cost for each option, of either sign and with up to six decimals; a float such as 3 * 1.1
    counts as the 3.3 that it stands for. By default each costs 1, which asks for the fewest options. The
    other arguments are those of `covers`. If the time runs out, it raises CheapestTimeoutError, which holds
    the best cover found.
    """
    problem, search = pose(options, **keywords)
    return next(iter(_cheapest(problem, costs, 1, search)), None)


def cheapest_covers(
    options: Iterable[Items],
    costs: Iterable[Cost] | None = None,
    *,
    limit: int,
    **keywords: "Unpack[ItemKeywords]",
) -> list[PricedCover]:
    """The `limit` cheapest covers, or all if there are fewer, cheapest first. See `cheapest_cover`."""
    problem, search = pose(options, **keywords)
    return _cheapest(problem, costs, whole("limit", limit, 1), search)


def _cheapest(
    problem: Problem, costs: Iterable[Cost] | None, how_many: int, search: _core.Search
) -> list[PricedCover]:
    if search.engine != "auto":
        raise ValueError("the cheapest cover has a search of its own, and takes no engine")
    if isinstance(costs, Mapping):  # Iterating would give its keys.
        raise ValueError("the costs must be a sequence, in the order of the options")
    exact = _Costs([1] * problem.size if costs is None else list(costs))
    if len(exact.units) != problem.size:
        raise ValueError(f"there are {problem.size} options and {len(exact.units)} costs")
    if warning := _core.warning_of_missing_clp():
        warnings.warn(warning, stacklevel=3)
    units = [exact.units[number] for number in problem.numbers]
    solutions, bound, finished = problem.core.cheapest(units, how_many, search)
    found = [PricedCover(exact.cost_of(total), problem.for_caller(chosen)) for total, chosen in solutions]
    if finished:
        return found
    best = f"the best cover found costs {found[0].cost}" if found else "no cover was found"
    error = CheapestTimeoutError(f"the time ran out: {best}, and none costs less than {exact.cost_of(bound)}")
    error.found, error.bound = found, exact.cost_of(bound)
    raise error


class _Costs:
    """Costs as whole numbers of their last decimal place, so that sums are exact."""

    def __init__(self, costs: list[Cost]) -> None:
        scale = min(1.0, max((abs(float(cost)) for cost in costs if _is_float(cost)), default=0.0))
        values = [_value_of(number, cost, scale) for number, cost in enumerate(costs)]
        denominators = {value.denominator for value in values}
        self._decimals = 0
        while any(10**self._decimals % denominator for denominator in denominators):
            self._decimals += 1
        self.units = [int(value * 10**self._decimals) for value in values]
        if sum(map(abs, self.units)) > _MOST_UNITS:
            raise ValueError("the costs are so large that a sum could overflow")
        self._types = set(map(type, costs))

    def cost_of(self, units: int) -> Cost:
        if all(issubclass(kind, numbers.Integral) for kind in self._types):
            return units
        total = Decimal(f"{units}e-{self._decimals}")
        return total if Decimal in self._types else float(total)


def _is_float(cost: object) -> bool:
    return isinstance(cost, float | np.floating)


def _value_of(number: int, cost: Cost, scale: float) -> int | Fraction:
    """`scale` is the size of the largest float among the costs, up to 1. Far below that, a cost is zero."""
    if isinstance(cost, numbers.Integral):
        return int(cost)
    try:
        value = Fraction(str(cost))  # By its digits, so that the float 0.1 is a tenth.
    except ValueError:
        raise ValueError(f"option {number}: the cost {cost!r} is no number") from None
    if 10**_MOST_DECIMALS % value.denominator == 0:
        return value
    if _is_float(cost):
        size = abs(float(cost))
        rounding = float(np.spacing(np.array(max(size, scale), type(cost))))
        nearest = round(value, _MOST_DECIMALS)
        if abs(value - nearest) <= max(_ROUNDINGS * rounding, _DRIFT * min(size, 1)):
            return nearest
    raise ValueError(f"option {number}: the cost {cost} has more than six decimals; round it")
