"""An exact-cover problem as the caller states it, and as the library takes it."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _core
from ._arguments import SearchKeywords, search_from, whole
from ._options import Items, Rows, read_items, read_options

if TYPE_CHECKING:
    from typing_extensions import Unpack

Bounds: TypeAlias = Mapping[Any, int | tuple[int, int]]
Uses: TypeAlias = list[list[tuple[Hashable, int]]]


class CoverKeywords(SearchKeywords, total=False):
    """What every function for exact cover takes. `covers` describes them."""

    matrix: bool | None
    bounds: Bounds | None
    with_options: Iterable[int]
    without_options: Iterable[int]


class ItemKeywords(CoverKeywords, total=False):
    """The same, with those that some functions take by position."""

    primary: Items | None
    secondary: Items | None
    colored: bool


class Problem:
    """The library takes no option that lacks a primary item, so its numbers may differ from the caller's.

    Attributes:
        numbers: The caller's number for each of the library's options.
        size: How many options the caller has.
        items: The caller's name for each of the library's items.
    """

    def __init__(
        self,
        options: Iterable[Items],
        primary: Items | None,
        secondary: Items | None,
        colored: bool,
        matrix: bool | None,
        bounds: Bounds | None,
    ) -> None:
        rows, columns = read_options(options, matrix, primary is not None)
        uses = _with_colours(rows, colored and columns is None)
        primaries, secondaries = _kinds_of_items(uses, columns, primary, secondary)
        self.core, self.numbers = _numbered(uses, primaries, secondaries, bounds or {})
        self.size = len(rows)
        self.items = [*primaries, *secondaries]

    def restrict(self, search: _core.Search, wanted: Iterable[int], unwanted: Iterable[int]) -> None:
        """Make the search keep to solutions with and without these options."""
        having = [self._number_in("with_options", number) for number in wanted]
        lacking = [self._number_in("without_options", number) for number in unwanted]
        if not having and not lacking:
            return
        places = {number: place for place, number in enumerate(self.numbers)}
        for number in set(having) - places.keys():
            raise ValueError(f"option {number} has no primary item, and so is in no solution")
        search.with_options = [places[number] for number in having]
        search.without_options = [places[number] for number in lacking if number in places]

    def for_caller(self, solution: list[int]) -> list[int]:
        return solution if len(self.numbers) == self.size else [self.numbers[option] for option in solution]

    def _number_in(self, keyword: str, number: int) -> int:
        if isinstance(number, bool):
            raise ValueError(f"{keyword} takes the numbers of options; of a mask, pass np.flatnonzero(mask)")
        return whole(f"each of {keyword}", number, 0, self.size - 1)


def pose(
    options: Iterable[Items],
    primary: Items | None = None,
    secondary: Items | None = None,
    colored: bool = False,
    *,
    matrix: bool | None = None,
    bounds: Bounds | None = None,
    with_options: Iterable[int] = (),
    without_options: Iterable[int] = (),
    **keywords: "Unpack[SearchKeywords]",
) -> tuple[Problem, _core.Search]:
    search = search_from(**keywords)
    problem = Problem(options, primary, secondary, colored, matrix, bounds)
    problem.restrict(search, with_options, without_options)
    return problem, search


def _with_colours(rows: Rows, colored: bool) -> Uses:
    """Each item with the number of its colour, or 0 for none."""
    colours: dict[str, int] = {}

    def use_of(item: Hashable) -> tuple[Hashable, int]:
        if not (colored and isinstance(item, str) and ":" in item):
            return item, 0
        name, _, colour = item.partition(":")
        return name, colours.setdefault(colour, len(colours) + 1)

    return [[use_of(item) for item in row] for row in rows]


def _kinds_of_items(
    uses: Uses, columns: list[Hashable] | None, primary: Items | None, secondary: Items | None
) -> tuple[Collection[Hashable], Collection[Hashable]]:
    """The primary items and the secondary ones, each in their order."""
    used = dict.fromkeys((item for option in uses for item, _ in option) if columns is None else columns)
    primaries = dict.fromkeys(() if primary is None else read_items("primary", primary, used))
    secondaries = dict.fromkeys(() if secondary is None else read_items("secondary", secondary, used))
    for item in primaries.keys() & secondaries.keys():
        raise ValueError(f"{item!r} is both primary and secondary")
    for item in () if columns is None else (primaries | secondaries).keys() - used.keys():
        raise ValueError(f"{item!r} is no column of the matrix")

    others = dict.fromkeys(item for item in used if item not in primaries and item not in secondaries)
    if primary is None:
        primaries = others
    elif secondary is None:
        secondaries = others
    could_have_colour = {str(item) for item in secondaries if isinstance(item, str | int)}
    for item in others if columns is None else ():
        if isinstance(item, str) and ":" in item and item.partition(":")[0] in could_have_colour:
            raise ValueError(
                f"{item!r} looks like a secondary item with a colour; pass colored=True, "
                "or name it in primary or secondary if it is an item of its own"
            )
    return primaries, secondaries


def _numbered(
    uses: Uses, primaries: Collection[Hashable], secondaries: Collection[Hashable], bounds: Bounds
) -> tuple[_core.CoverProblem, list[int]]:
    """The problem, and the caller's number for each of its options."""
    for item in bounds.keys() - primaries:
        raise ValueError(f"{item!r} has bounds, but is no primary item")

    problem = _core.CoverProblem()
    items = {item: problem.add_primary(*_range_of(bounds.get(item, 1))) for item in primaries}
    items |= {item: problem.add_secondary() for item in secondaries}
    numbers = []
    for number, option in enumerate(uses):
        try:
            numbered = [(items[item], colour) for item, colour in option]
            if any(item in primaries for item, _ in option):
                problem.add_option(numbered)
                numbers.append(number)
        except KeyError as error:
            raise ValueError(f"option {number}: {error} is neither primary nor secondary") from None
        except ValueError as error:
            raise ValueError(f"option {number}: {error}") from None
    return problem, numbers


def _range_of(bound: int | tuple[int, int]) -> tuple[int, int]:
    lower, upper = bound if isinstance(bound, tuple | list) else (bound, bound)
    return whole("a lower bound", lower, 0, 2**32 - 1), whole("an upper bound", upper, 1, 2**32 - 1)
