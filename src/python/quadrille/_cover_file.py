"""Exact-cover problems from files."""

import os
import warnings
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from . import _core
from ._arguments import place_among

_FORMATS = ("auto", "knuth", "matrix", "lists", "orlib", "ec")


def read_cover(
    path: str | os.PathLike[str],
    *,
    input_format: str = "auto",
    name_column: str | int | None = None,
    items_column: str | int | None = None,
    cost_column: str | int | None = None,
    skip_columns: str | int | Iterable[str | int] = (),
) -> dict[str, Any]:
    """Read a file as `quadrille cover` does, as keyword arguments: `count_covers(**read_cover(path))`.

    Items are strings, and the options keep the file's order. Colours are numbered from 1. There is a key
    `costs` only if the file has some: ints, or Decimals if any has a fraction.

    Args:
        input_format: "knuth", "matrix", "lists", "orlib" or "ec". By default one of the first two.
        name_column: In a table, the column of the options' names, by heading or by number from 1.
        items_column: In a table of lists, the column of their items.
        cost_column: In a table, the column of their costs.
        skip_columns: In a table, one column or several that are no items.
    """
    format_number = place_among("input_format", input_format, _FORMATS)
    columns = ("" if column is None else str(column) for column in (name_column, items_column, cost_column))
    skipped = [skip_columns] if isinstance(skip_columns, str | int) else skip_columns
    os.stat(path)  # For the usual FileNotFoundError.
    items, options, costs, decimals, doubts = _core.read_cover_file(
        os.fsencode(path), format_number, [str(column) for column in skipped], *columns
    )
    for doubt in doubts:
        warnings.warn(doubt.decode(errors="replace"), stacklevel=2)
    names = [item[0].decode() for item in items]
    primary = {name: item[2:] for name, item in zip(names, items, strict=True) if item[1]}
    problem: dict[str, Any] = {
        "options": [
            [f"{names[item]}:{colour}" if colour else names[item] for item, colour in uses]
            for uses in options
        ],
        "primary": list(primary),
        "secondary": [name for name in names if name not in primary],
        "colored": any(colour for uses in options for _, colour in uses),
        "bounds": {name: bounds for name, bounds in primary.items() if bounds != (1, 1)},
    }
    if costs:
        problem["costs"] = [Decimal(f"{cost}e-{decimals}") for cost in costs] if decimals else costs
    return problem
