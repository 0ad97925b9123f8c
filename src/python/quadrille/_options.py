"""Options and items from the forms that people hold them in. A form that could mean two things is refused."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from itertools import chain, pairwise
from typing import Any, TypeAlias

import numpy as np

from ._arguments import is_missing

Items: TypeAlias = Iterable[Hashable]
Rows: TypeAlias = list[list[Hashable]]

_MARKS: dict[Hashable, bool] = {0: False, 1: True, "0": False, "1": True}


def read_options(
    options: Iterable[Items], matrix: bool | None, names_items: bool
) -> tuple[Rows, list[Hashable] | None]:
    """The items of each option, and for a matrix all its columns.

    Args:
        names_items: Whether the caller has listed the primary items.
    """
    if isinstance(options, Mapping | str):  # Iterating would give its keys, or its letters.
        raise ValueError(
            f"the options must be a sequence, not a {type(options).__name__}; "
            "for a dict, pass list(options.values()), and look the numbers up in list(options)"
        )
    if hasattr(options, "tocsr"):
        return _from_sparse(options.tocsr())
    labels = getattr(options, "columns", None)
    is_array = labels is not None or getattr(options, "ndim", 1) == 2
    given = np.ma.asarray(options).tolist() if is_array else list(options)
    rows = [_entries_of(number, option) for number, option in enumerate(given)]

    if matrix is None and _could_be_matrix(given, rows, is_array):
        matrix = _has_only_booleans(rows)
        if not matrix and (is_array or len(rows[0]) > 2 or not names_items):
            raise ValueError(
                "the options hold only 0 and 1; pass matrix=True if they are the rows of a matrix, "
                "or matrix=False if 0 and 1 are the names of items"
            )
    if matrix:
        width = len(rows[0]) if rows else getattr(options, "shape", [0])[-1]
        columns = list(range(width) if labels is None else labels)
        return _from_dense(rows, columns), columns
    if labels is not None and matrix is None:
        raise ValueError(
            f"a {type(options).__name__} may have columns that are no items; pass matrix=True if its columns "
            "are the items, or matrix=False if each of its cells names one"
        )
    padding = set(filter(is_missing, set(chain.from_iterable(rows))))
    return [[item for item in row if item not in padding] for row in rows] if padding else rows, None


def read_items(keyword: str, named: Items, used: Collection[Hashable]) -> list[Hashable]:
    """What `primary` or `secondary` names. A string or a tuple may be one item, or a collection of them."""
    items: list[Hashable] = list(named) if isinstance(named, Iterable) else [named]
    is_one_item = isinstance(named, str | bytes | tuple | frozenset) and named in used
    are_items = all(item in used for item in items)
    if isinstance(named, str) and len(named) > 1:
        has_letters = are_items or (named.isalnum() and all(len(str(item)) == 1 for item in used))
        if is_one_item == has_letters:
            raise ValueError(
                f"{keyword} takes a list of items; write {keyword}={named.replace(',', ' ').split()!r}"
                + (f" or {keyword}={items!r}" if has_letters else "")
            )
    if is_one_item and not are_items:
        items = [named]
    for item in filter(is_missing, items):
        raise ValueError(f"{keyword} names {item!r}, which pads short options and so cannot be an item")
    return items


def _entries_of(number: int, option: object) -> list[Hashable]:
    if not isinstance(option, Iterable):
        raise ValueError(f"option {number} is {option!r}, where a list of items is needed")
    if isinstance(option, str) and (words := option.replace(",", " ").split()) != [option] and option:
        raise ValueError(f"option {number} is a string, whose items would be its letters; write {words!r}")
    if isinstance(option, Mapping) and any(value is not None for value in option.values()):
        raise ValueError(f"option {number} is a dict, whose values would be lost; write a list of its items")
    masked: object = np.ma.masked
    return [None if entry is masked else entry for entry in option]


def _could_be_matrix(given: list[Any], rows: Rows, is_array: bool) -> bool:
    """Whether the rows are ordered, equally long, and hold only 0, 1 and blanks."""
    if not rows or not rows[0] or any(isinstance(option, set | frozenset | range) for option in given):
        return False
    if any(len(row) != len(rows[0]) for row in rows):
        return False
    if not all(entry in _MARKS or is_missing(entry) for entry in chain.from_iterable(rows)):
        return False
    # [[0], [1]] is the usual way to write two options of one item each.
    return is_array or len(rows[0]) > 1 or _has_only_booleans(rows)


def _has_only_booleans(rows: Rows) -> bool:
    return all(isinstance(entry, bool | np.bool_) for entry in chain.from_iterable(rows))


def _from_dense(rows: Rows, columns: list[Hashable]) -> Rows:
    if len(set(columns)) != len(columns):
        raise ValueError("two columns of the matrix have the same label")
    for number, row in enumerate(rows):
        if len(row) != len(columns):
            raise ValueError(f"option {number} has {len(row)} entries, where the first has {len(columns)}")
        for entry in set(row) - _MARKS.keys():
            if not is_missing(entry):
                raise ValueError(f"option {number} has {entry!r}, where a matrix holds only 0 and 1")
    return [[item for item, entry in zip(columns, row, strict=True) if _MARKS.get(entry)] for row in rows]


def _from_sparse(rows: Any) -> tuple[Rows, list[Hashable]]:  # noqa: ANN401
    """From one of SciPy's matrices in compressed rows."""
    rows = rows.copy()
    rows.sum_duplicates()
    rows.eliminate_zeros()
    for entry in rows.data[rows.data != 1]:
        raise ValueError(f"the matrix has {entry}, where it may hold only 0 and 1")
    options = [rows.indices[start:end].tolist() for start, end in pairwise(rows.indptr)]
    return options, list(range(rows.shape[1]))
