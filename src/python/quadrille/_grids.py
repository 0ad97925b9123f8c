"""Puzzles from the forms that people hold them in, and results back in the same form."""

import json
import math
import numbers
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import is_missing, place_among

Document: TypeAlias = Mapping[str, Any]  # The JSON of f-puzzles or ipuz.
Puzzle: TypeAlias = ArrayLike | Document
Puzzles: TypeAlias = ArrayLike
Form = TypeVar("Form", bound=ArrayLike)
Values: TypeAlias = NDArray[np.uint8]
Words: TypeAlias = NDArray[np.str_]

_BLANK = -1  # With NaN, what an array may have in place of 0.


@dataclass(frozen=True)
class Variant:
    """A kind of puzzle other than plain Sudoku with the usual boxes and symbols of its size.

    Attributes:
        rules: Names, in a sequence or with commas. "latin" drops the boxes; "diagonal", "windoku",
            "disjoint", "antiknight", "antiking" and "nonconsecutive" add to the rules.
        box: The rows and columns of a box.
        regions: For a jigsaw, a label for each cell. With `box`, both hold.
        symbols: The alphabet of puzzles that are strings, such as "0123456789ABCDEF".
        grids: For grids that overlap, "samurai" or their top left corners, as in "r1c1,r7c7".
    """

    rules: str | Sequence[str] = ()
    box: tuple[int, int] | None = None
    regions: ArrayLike | None = None
    symbols: str = ""
    grids: str = ""


def options_from(variant: Variant | None, symbols: str = "", column: str = "") -> _core.ReadOptions:
    variant = variant or Variant()
    names = variant.rules.replace(",", " ").split() if isinstance(variant.rules, str) else variant.rules
    for name in names:
        place_among("a rule", name, ["sudoku", "latin", *_core.Rule.__members__])
    rules = [rule for rule in _core.Rule if rule.name in names]
    regions = None
    if isinstance(variant.regions, str):
        regions = _core.read_regions(variant.regions)
    elif isinstance(variant.regions, np.ma.MaskedArray) and np.any(variant.regions.mask):
        raise ValueError("every cell needs a region, so none may be masked")
    elif variant.regions is not None:
        regions = np.unique(np.ravel(variant.regions), return_inverse=True)[1].tolist()
    symbols = symbols or variant.symbols
    if symbols and not (
        symbols.isascii() and symbols.isalnum() and len(set(symbols.upper())) == len(symbols)
    ):
        raise ValueError(f"the symbols must be different letters and digits, not {symbols!r}")
    options = _core.options_for(variant.box, regions, "latin" in names, rules, symbols, column)
    return options.with_grids(variant.grids) if variant.grids else options


def one_grid(puzzle: Puzzle, options: _core.ReadOptions) -> _core.Grids:
    if isinstance(puzzle, Mapping):
        puzzle = json.dumps(dict(puzzle))
    if not isinstance(puzzle, str):
        cells = _as_array(puzzle)
        if cells.ndim > 2 or (cells.ndim == 2 and cells.shape[0] != cells.shape[1]):
            raise ValueError(
                f"an array of shape {cells.shape} is not one puzzle; see the functions named ..._many"
            )
        if cells.dtype.kind != "U":
            return _from_numbers(cells.reshape(1, -1), options, "")
        puzzle = _as_text(cells)
    reading = _core.read_text(puzzle, options)
    if reading.faults:
        raise ValueError(reading.faults[0][1])
    if len(reading.grids) != 1:
        raise ValueError(f"the text holds {len(reading.grids) or 'no'} puzzles, where one is needed")
    return reading.grids


def many_grids(puzzles: Puzzles, options: _core.ReadOptions) -> tuple[_core.Grids, tuple[int, ...]]:
    """The grids, and the shape that an array of results for them should have."""
    rows = _as_array(puzzles)
    if rows.shape == (0,):
        rows = np.empty((0, (options.size or 9) ** 2))
    if rows.ndim == 1 and rows.dtype.kind == "U":
        grids = _from_strings(rows.tolist(), options)
        return grids, (len(grids), grids.shape.cell_count)
    if rows.ndim not in (2, 3) or (rows.ndim == 3 and rows.shape[1] != rows.shape[2]):
        raise ValueError(f"row 0 has shape {rows.shape[1:]}, where a puzzle's is like (81,) or (9, 9)")
    return _from_numbers(rows, options, "row {}: "), rows.shape


def like(puzzle: Form, grid: _core.Grids) -> Form:
    """One grid in the form of `puzzle`, or for a document, as a string."""
    result: Any = grid.strings()[0]
    if not isinstance(puzzle, str | Mapping):
        model = _as_array(puzzle)
        if model.dtype.kind != "U":
            cells = grid.array().astype(model.dtype)
        else:
            symbols = result.split() if " " in result else list(result)
            cells = np.array(
                symbols
                if model.size == len(symbols)
                else ["".join(row) for row in np.reshape(symbols, (model.size, -1))]
            )
        result = cells.reshape(model.shape)
        if isinstance(puzzle, list | tuple):
            result = result.tolist()
    return result  # type: ignore[no-any-return]


def words(codes: bytes, names: Sequence[str]) -> Words:
    return np.array(names).take(np.frombuffer(codes, np.uint8))


def _as_array(rows: ArrayLike) -> NDArray[Any]:
    """An array of strings, or of numbers that the library can read in place."""
    rows = _with_masked_cells_blank(rows)
    try:
        array = np.asarray(rows)
    except ValueError as error:
        raise ValueError(_name_odd_row(rows) or str(error)) from None
    if array.dtype.kind == "U" and not isinstance(rows, np.ndarray):  # It may have made strings of numbers.
        array = np.asarray(rows, dtype=object)
    if array.dtype.kind in "OST":  # As pandas holds strings, and NumPy holds huge numbers and None.
        items = array.ravel().tolist()
        if all(isinstance(item, str | bytes) for item in items):
            return np.array(items, dtype=str).reshape(array.shape)
        if array.ndim == 1 and all(np.ndim(item) > 0 for item in items):
            return _as_array(items)
        return _with_blanks_marked(items).reshape(array.shape)
    if array.dtype.kind not in "iufU":
        raise ValueError(f"a puzzle holds whole numbers, not {array.dtype}")
    return array


def _with_blanks_marked(items: list[Any]) -> NDArray[Any]:
    """Strings if any cell that is not missing is one, and otherwise numbers."""
    cells = [None if is_missing(item) else item for item in items]
    if any(isinstance(cell, str | bytes) for cell in cells):
        return np.array(["" if cell is None else cell for cell in cells], dtype=str)
    are_whole = all(cell is None or isinstance(cell, numbers.Integral) for cell in cells)
    try:
        values = np.array([_BLANK if cell is None else cell for cell in cells], dtype=np.float64)
    except (TypeError, OverflowError) as error:
        raise ValueError(f"a puzzle holds whole numbers: {error}") from None
    return values.astype(np.int64) if are_whole and np.abs(values).max() < 2**53 else values


def _as_text(strings: Words) -> str:
    """The strings are the lines of a puzzle or, if they are as many as that has, its cells."""
    texts: list[str] = strings.ravel().tolist()
    size = math.isqrt(len(texts))
    are_cells = size >= 4 and size**2 == len(texts) and all(len(text) < 6 for text in texts)
    if not are_cells or not any(map(is_missing, texts)):
        return " ".join(texts)
    blank = next((text for text in texts if text in (".", "-", "*", "_", "?", "-1")), ".")
    return " ".join(blank if is_missing(text) else text for text in texts)


def _with_masked_cells_blank(rows: Any) -> Any:  # noqa: ANN401
    """NumPy's conversions drop a mask, and so would show the values that it hides."""
    if isinstance(rows, np.ma.MaskedArray):
        if rows.dtype.kind not in "iuf" and np.any(rows.mask):
            raise ValueError("only an array of numbers may have masked cells, which count as blanks")
        return np.where(rows.mask, rows.dtype.type(0), rows.data) if np.any(rows.mask) else rows.data
    if isinstance(rows, list | tuple) and rows and isinstance(rows[0], list | tuple | np.ndarray):
        return [_with_masked_cells_blank(row) for row in rows]
    return rows


def _name_odd_row(rows: Any) -> str | None:  # noqa: ANN401
    def outline(row: Any) -> Hashable:  # noqa: ANN401
        return tuple(map(outline, row)) if hasattr(row, "__len__") and not isinstance(row, str) else None

    outlines = [outline(row) for row in rows]
    usual = Counter(outlines).most_common(1)[0][0]
    odd = (index for index, own in enumerate(outlines) if own != usual)
    return f"row {next(odd, 0)} is not of the same shape as the others, or has rows of different lengths"


def _from_numbers(rows: NDArray[Any], options: _core.ReadOptions, place: str) -> _core.Grids:
    if options.overlaps:
        raise ValueError("a puzzle of overlapping grids must be a string")
    cells = math.prod(rows.shape[1:])
    size = options.size or math.isqrt(cells)
    if size**2 != cells or not 4 <= size <= 36:
        needed = f"{size**2}" if options.size else "a square number from 16 to 1296, such as 81"
        raise ValueError(f"{place.format(0)}{cells} cells, where a grid has {needed}")
    if rows.dtype.kind == "U":
        return _from_strings([_as_text(row) for row in rows], options)
    if rows.dtype.kind == "f" and rows.dtype not in (np.float32, np.float64):
        rows = rows.astype(np.float64)
    if not (rows.dtype.isnative and rows.flags.aligned):
        rows = rows.astype(rows.dtype.newbyteorder("="))
    squares = rows.reshape(len(rows), size, size)
    grids = _core.from_array(squares, options.shape_of(size))
    if len(grids) < len(squares) and squares.dtype.kind != "u":
        squares = _with_zeros_for_blanks(squares, place)
        grids = _core.from_array(squares, options.shape_of(size))
    if len(grids) < len(squares):
        faulty = squares[len(grids)]
        row, column = np.argwhere(~np.isin(faulty, np.arange(size + 1)))[0]
        raise ValueError(
            f"{place.format(len(grids))}r{row + 1}c{column + 1} is {faulty[row, column]}, "
            f"not a whole number from 0 to {size}"
        )
    return grids


def _with_zeros_for_blanks(squares: NDArray[Any], place: str) -> NDArray[Any]:
    """Beside another kind of blank, 0 may well be a value, unless the greatest value shows it to be none."""
    blanks = (squares == _BLANK) | np.isnan(squares)
    size = squares.shape[1]
    has_blank, has_zero, has_size = (
        np.any(cells, (1, 2)) for cells in (blanks, squares == 0, squares == size)
    )
    for index in np.flatnonzero(has_blank & has_zero & ~has_size):
        raise ValueError(
            f"{place.format(index)}there are zeros beside blanks of another kind; write every blank as 0, "
            f"and if the values run from 0 to {size - 1}, add 1 to each"
        )
    return np.where(blanks, squares.dtype.type(0), squares)


def _from_strings(rows: list[str], options: _core.ReadOptions) -> _core.Grids:
    """Reads them as the lines of one text, which is quick, and one by one if that leaves a doubt."""
    reading = _core.read_text("\n".join(rows), options)
    if not reading.faults and reading.lines == list(range(1, len(rows) + 1)):
        return reading.grids
    lines: list[str] = []
    for index, row in enumerate(rows):
        try:
            grid = one_grid(row, options)
        except ValueError as error:
            raise ValueError(f"row {index}: {error}") from None
        if grid.has_own_rules(options):
            raise ValueError(f"row {index}: puzzles with rules of their own must be given one at a time")
        lines += grid.strings()
    reading = _core.read_text("\n".join(lines), options)
    if reading.faults:
        raise ValueError(f"row {reading.faults[0][0] - 1}: {reading.faults[0][1]}")
    return reading.grids
