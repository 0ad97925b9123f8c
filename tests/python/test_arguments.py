"""Arguments as people hold them give the answer that was meant, or an error that says what to write."""

import itertools
import random
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pytest
from samples import PUZZLE, SOLUTION, numbers
from scipy.sparse import coo_array, csr_matrix

import quadrille
from quadrille import cheapest_cover, count_covers, covers, option_counts, sample_covers

NAN = float("nan")


@pytest.mark.parametrize(
    ("form", "matrix"),
    [
        (lambda rows: rows, True),
        (lambda rows: rows.tolist(), True),
        (lambda rows: rows.astype(str).tolist(), True),
        (lambda rows: np.where(rows, 1.0, NAN), True),
        (lambda rows: np.ma.masked_equal(rows, 0), True),
        (pd.DataFrame, True),
        (lambda rows: rows.astype(bool), None),
        (lambda rows: rows.astype(bool).tolist(), None),
        (lambda rows: pd.DataFrame(rows.astype(bool)), None),
        (csr_matrix, None),
        (coo_array, None),
    ],
)
def test_matrices_agree_with_brute_force(form: Callable[[Any], Any], matrix: bool | None) -> None:
    rng = np.random.default_rng(1)
    total = 0
    for width in [1, 2, 2, 3, 4] * 8:
        rows = (rng.random((6, width)) < 0.35).astype(int)
        live = [row for row in range(6) if rows[row].any()]
        subsets = (list(subset) for size in range(5) for subset in itertools.combinations(live, size))
        expected = sorted(subset for subset in subsets if (rows[subset].sum(0) == 1).all())
        assert sorted(covers(form(rows), matrix=matrix)) == expected
        total += len(expected)
    assert total > 40


def test_every_question_takes_a_matrix() -> None:
    table = pd.DataFrame([[1, 1, 0], [0, 0, 1], [1, 0, 1], [0, 1, 0]], columns=["a", "b", "x:y"])
    assert option_counts(table, matrix=True, secondary=["x:y"]) == [1, 0, 1, 1]
    assert sample_covers(table, 1, matrix=True, with_options=[0]) == [[0, 1]]
    assert cheapest_cover(table, [5, 5, 1, 1], matrix=True) == quadrille.PricedCover(2, [2, 3])
    assert [cover.cost for cover in quadrille.cheapest_covers(table, limit=3, matrix=True)] == [2, 2]
    assert count_covers(np.zeros((0, 2)), matrix=True) == 0


def test_zero_and_one_can_still_be_items() -> None:
    assert count_covers(np.array([[1, 0], [0, 1]]), matrix=False) == 2
    assert count_covers([[1, 0], [0, 1]], primary=[0, 1]) == 2
    assert count_covers([{0, 1}, {0, 1}]) == 2
    assert list(covers([[0], [1]])) == [[0, 1]]
    assert count_covers([[0, 1], [0], [1]]) == 2


@pytest.mark.parametrize("padding", [None, NAN, np.float32(NAN), "", pd.NA, pd.NaT])
def test_padding_is_no_item(padding: Any) -> None:  # noqa: ANN401
    options = [["a", "b", "c"], ["a", padding, padding], ["b", "c", padding]]
    assert sorted(covers(options)) == [[0], [1, 2]]
    assert count_covers(pd.DataFrame(options), matrix=False) == 2


def test_numbers_as_pandas_pads_them() -> None:
    table = pd.DataFrame([[5, 6, 7], [5, None, None], [6, 7, None], [6, None, None]])
    assert count_covers(table.to_numpy()) == 2
    assert count_covers(table.to_numpy().tolist(), secondary=[7]) == 3


def test_one_item_may_stand_for_a_list_of_it() -> None:
    for item in ("up", ("row", 1), 7):
        options: Any = [["left", item], ["left"], ["right", item], ["right"]]
        named: Any = item
        assert count_covers(options, secondary=named) == 3
    assert count_covers(["ax", "a", "by"], "ab", "xy") == 2
    assert count_covers([["a", "x:red"], ["b", "x:blue"]], secondary=["x", "x:red", "x:blue"]) == 1


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"options": np.array([[1, 0], [0, 1]])}, "matrix=True"),
        ({"options": np.eye(3)}, "matrix=True"),
        ({"options": [[1, 0], [0, 1]]}, "matrix=True"),
        ({"options": [[1, NAN], [NAN, 1]]}, "matrix=True"),
        ({"options": ["10", "01"]}, "matrix=True"),
        ({"options": pd.DataFrame([["a", "b"]])}, "matrix=False"),
        ({"options": [[1, 2]], "matrix": True}, "option 0 has 2"),
        ({"options": [[1, 0], [1]], "matrix": True}, "option 1 has 1 entries"),
        ({"options": csr_matrix([[2, 0]])}, "only 0 and 1"),
        ({"options": np.eye(2), "matrix": True, "secondary": [2]}, "2 is no column"),
        ({"options": [["up", "u", "p"]], "secondary": "up"}, r"secondary=\['up'\] or secondary=\['u', 'p'\]"),
        ({"options": [["go", "up"]], "secondary": "up, down"}, r"secondary=\['up', 'down'\]"),
        ({"options": [["a", "x:red"]], "secondary": ["x"]}, "colored=True"),
        ({"options": [["a", "x:red"], ["a", "x"]], "primary": ["a"]}, "colored=True"),
        ({"options": [["a", None]], "secondary": [None]}, "pads short options"),
        ({"options": ["a b", "c"]}, r"write \['a', 'b'\]"),
        ({"options": [{"a": 1, "b": 0}]}, "option 0 is a dict"),
        ({"options": [["a"], NAN]}, "option 1 is nan"),
        ({"options": [["a"], ["b"]], "with_options": [True, False]}, "flatnonzero"),
    ],
)
def test_what_could_be_misread_is_refused(arguments: dict[str, Any], advice: str) -> None:
    with pytest.raises(ValueError, match=advice):
        count_covers(**arguments)


def cost_of(*costs: Any) -> object:  # noqa: ANN401
    cover = cheapest_cover([[f"item {number}"] for number in range(len(costs))], costs)
    return cover and cover.cost


def test_a_computed_cost_is_the_one_that_it_stands_for() -> None:
    assert cost_of(3 * 1.1) == 3.3
    assert cost_of(0.1 + 0.2 - 0.3, 1234.56 - 1234) == 0.56
    assert cost_of(np.float32(1.1) * np.float32(3)) == 3.3
    assert cost_of(sum([0.1] * 1000)) == 100
    rng = random.Random(1)
    for cents, percent in ((rng.randrange(10**9), rng.randrange(-200, 200)) for _ in range(200)):
        assert cost_of(cents / 100 * (percent / 100)) == cents * percent / 10**4


@pytest.mark.parametrize("costs", [(1 / 3,), (10**6 + 1 / 3,), (1e-7,), (1e-20, 2e-20), (1.0, 1e-10)])
def test_a_cost_that_does_have_more_decimals_is_not_rounded(costs: tuple[float, ...]) -> None:
    with pytest.raises(ValueError, match="round it"):
        cost_of(*costs)


@pytest.mark.parametrize("blank", ["", " ", None, NAN, -1, pd.NA])
@pytest.mark.parametrize("kind", [int, str])
def test_a_blank_may_be_as_in_a_file(blank: Any, kind: type) -> None:  # noqa: ANN401
    cells = [blank if symbol == "." else kind(symbol) for symbol in PUZZLE]
    rows = [cells[start : start + 9] for start in range(0, 81, 9)]
    solution = [kind(symbol) for symbol in SOLUTION]
    assert quadrille.solve(cells).solution == solution
    assert np.ravel(quadrille.solve(rows).solution or []).tolist() == solution
    assert quadrille.count(pd.DataFrame(rows)) == 1
    assert quadrille.check(PUZZLE, rows).verdict == "partial"
    assert (quadrille.solve_many([cells, cells])[0] == numbers(SOLUTION)).all()


def test_blanks_in_an_array() -> None:
    for dtype, blank in ((np.int8, -1), (np.float32, NAN)):
        puzzles = np.where(numbers(PUZZLE) == 0, blank, numbers(PUZZLE)).astype(dtype)[np.newaxis]
        assert (quadrille.solve_many(puzzles)[0] == numbers(SOLUTION)).all()
        assert not (puzzles == 0).any()
    with pytest.raises(ValueError, match=r"row 1: .*add 1 to each"):
        quadrille.solve_many([numbers(PUZZLE), numbers(PUZZLE) - 1])
    with pytest.raises(ValueError, match="row 1: "):
        quadrille.solve_many(pd.Series([PUZZLE, None]))
    assert quadrille.count(["1234", "3412", "2143", "432.", ""]) == 1


def test_the_budget_holds_while_a_packing_is_built() -> None:
    cube = "board 46x46x46\npieces dominoes any"
    with pytest.raises(TimeoutError):
        quadrille.pack(cube, timeout=1e-6)
    with pytest.raises(MemoryError):
        quadrille.pack(cube, memory="5M")
