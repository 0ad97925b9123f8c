"""Why a problem has no exact cover."""

import warnings
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from . import _core
from ._options import Items
from ._problem import CoverKeywords, pose

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Reason:
    """A proof that there is no cover. Its `kind` says how to read it.

    - "weights": no option's items weigh more than 0 together, yet a cover's must.
    - "parity": every option has an even number of the items, yet a cover must have an odd number.
    - "sizes": the options' sizes, counted in the items, cannot add up to what those need.
    - "conflict": the items cannot all be covered, even if no other has to be.

    Attributes:
        items: Those that it speaks of. An item such as "with_options=3" stands for the need of that option.
        weights: For each of them, under "weights"; or else empty.
        minimal: Whether it is a conflict from which no item can be left out.
    """

    kind: Literal["weights", "parity", "sizes", "conflict"]
    items: list[Hashable]
    weights: dict[Hashable, int]
    minimal: bool


def explain(
    options: Iterable[Items],
    primary: Items | None = None,
    secondary: Items | None = None,
    colored: bool = False,
    *,
    costs: object = None,
    **keywords: "Unpack[CoverKeywords]",
) -> Reason | None:
    """Why there is no cover, or None if there is one. The arguments are those of `covers`.

    Raises TimeoutError if the time runs out before it has any reason.
    """
    problem, search = pose(options, primary, secondary, colored, **keywords)
    if warning := _core.warning_of_missing_clp():
        warnings.warn(warning, stacklevel=2)
    found = problem.core.explain(search)
    if found is None:
        return None
    kind, conflict, weights, finished, needed_options = found
    names = [*problem.items, *(f"with_options={number}" for number in problem.for_caller(needed_options))]
    weighed = {names[item]: weight for item, weight in enumerate(weights) if weight != 0}
    items = [names[item] for item in conflict] or list(weighed)
    return Reason(kind, items, weighed, finished and kind == "conflict")
