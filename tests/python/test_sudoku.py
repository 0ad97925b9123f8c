"""Puzzles in every form, and what is said of bad ones."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from samples import PUZZLE, ROOT, SOLUTION, are_solutions, numbers, tier

import quadrille
from quadrille import Check, Result, Variant


def test_a_solution_has_the_form_of_its_puzzle() -> None:
    assert quadrille.solve(PUZZLE) == Result("unique", SOLUTION)
    for shape in (81,), (9, 9):
        puzzle, solution = numbers(PUZZLE).reshape(shape), numbers(SOLUTION).reshape(shape)
        assert quadrille.solve(puzzle.tolist()).solution == solution.tolist()
        found = quadrille.solve(puzzle.astype(np.int16)).solution
        np.testing.assert_array_equal(found, solution.astype(np.int16), strict=True)
    for shape in (9, 9), (9,):
        width = 81 // int(np.prod(shape))
        given, solved = ([text[i : i + width] for i in range(0, 81, width)] for text in (PUZZLE, SOLUTION))
        assert (
            quadrille.solve(np.reshape(given, shape).tolist()).solution == np.reshape(solved, shape).tolist()
        )
    assert quadrille.solve("abcd" + "." * 12, first=True, engine="naive") == Result(
        "solved", "abcdcdabbadcdcba"
    )
    assert quadrille.solve("11" + "." * 79) == Result("none", None)
    assert quadrille.solve("." * 81).verdict == "multiple"


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", "u4", "i8", "u8", ">i4", "f2", "f4", "f8", "O"])
def test_any_type_and_any_strides(dtype: str) -> None:
    puzzles = tier("hard")[:60].astype(dtype)
    squares = puzzles.reshape(-1, 9, 9)
    for view in (
        puzzles,
        puzzles[::-3],
        np.asfortranarray(puzzles),
        np.repeat(puzzles, 2, axis=1)[:, ::2],
        np.broadcast_to(puzzles[0], (30, 81)),
        squares.swapaxes(1, 2),
        squares[:, ::-1, :],
        squares[:, :, ::-1],
    ):
        solutions, verdicts = quadrille.solve_many(view)
        assert solutions.shape == view.shape
        assert (verdicts == "unique").all()
        assert are_solutions(view, solutions)


def test_a_field_of_packed_records() -> None:
    records = np.zeros(5, dtype=[("flag", "u1"), ("puzzle", "i8", 81)])
    records["puzzle"] = tier("easy")[:5]
    assert are_solutions(records["puzzle"], quadrille.solve_many(records["puzzle"])[0])


def test_many_keep_their_rows_on_any_threads() -> None:
    puzzles = np.tile(tier("easy")[:100], (400, 1))
    puzzles[20_000] = 0
    puzzles[39_999] = 1
    solutions, verdicts = quadrille.solve_many(puzzles)
    assert {int(row): verdicts[row] for row in np.flatnonzero(verdicts != "unique")} == {
        20_000: "multiple",
        39_999: "none",
    }
    assert are_solutions(puzzles[:-1], solutions[:-1])
    assert not solutions[-1].any()
    assert (quadrille.solve_many(puzzles, threads=3)[0] == solutions).all()
    assert quadrille.solve_many(puzzles[:0])[0].shape == quadrille.solve_many([])[0].shape == (0, 81)


def test_many_strings() -> None:
    rows = "\n".join(PUZZLE[i : i + 9] for i in range(0, 81, 9))
    for strings in [PUZZLE, PUZZLE.replace(".", "0")], np.array([PUZZLE, rows], dtype=object):
        assert (quadrille.solve_many(strings)[0] == numbers(SOLUTION)).all()
    for bad in "", PUZZLE[1:], "." * 16, "puzzle":
        with pytest.raises(ValueError, match=r"^row 1: "):
            quadrille.solve_many([PUZZLE, bad, PUZZLE])


@pytest.mark.parametrize("value", [10, -2, 255, 256, 257, 2**32 + 1, 2**70, 1.5, float("inf")])
def test_a_bad_value_names_its_row(value: float | None) -> None:
    puzzles = tier("easy")[:9].tolist()
    puzzles[7][11] = value
    with pytest.raises(ValueError, match=r"^row 7: r2c3 is "):
        quadrille.solve_many(puzzles)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: quadrille.solve_many(np.zeros((3, 80), int)), "row 0: 80 cells"),
        (lambda: quadrille.solve_many(np.zeros((3, 3, 27), int)), "row 0 has shape"),
        (lambda: quadrille.solve_many(np.zeros(81, int)), "row 0 has shape"),
        (lambda: quadrille.solve_many([[0] * 81, [0] * 81, [0] * 80]), "row 2 "),
        (lambda: quadrille.solve_many(np.zeros((3, 81), bool)), "not bool"),
        (lambda: quadrille.solve(np.zeros((3, 81), int)), "_many"),
        (lambda: quadrille.solve(PUZZLE + "1"), "82 cells"),
        (lambda: quadrille.solve(""), "no puzzles"),
        (lambda: quadrille.solve(PUZZLE, engine="dxl"), "dlx"),
        (lambda: quadrille.solve(PUZZLE, timeout=-1), "timeout"),
        (lambda: quadrille.solve(numbers(PUZZLE), variant=Variant(box=(2, 3))), "a grid has 36"),
        (lambda: quadrille.solve(PUZZLE, variant=Variant("killer")), "windoku"),
        (lambda: quadrille.count(PUZZLE, limit=0), "limit"),
        (lambda: quadrille.check(PUZZLE, "." * 16), "81"),
        (lambda: quadrille.check_many([PUZZLE], [SOLUTION] * 2), "2 answers"),
        (lambda: quadrille.rate("." * 16), "9x9"),
        (lambda: quadrille.generate(grade="tough"), "expert"),
    ],
)
def test_bad_input(call: Callable[[], Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        call()


def test_published_counts() -> None:
    assert quadrille.count("." * 16) == 288
    assert quadrille.count([[0] * 4] * 4, variant=Variant("latin")) == 576
    assert quadrille.count("." * 16, variant=Variant(["diagonal"])) == 48
    assert quadrille.count("." * 16, variant=Variant(regions=[list("aabb")] * 2 + [list("ccdd")] * 2)) == 288
    assert quadrille.count("." * 81, limit=1000) == 1000
    assert quadrille.count("." * 81, threads=None) == 6_670_903_752_021_072_936_960
    with pytest.raises(TimeoutError):
        quadrille.count("." * 81, engine="dlx", timeout=0.05)


def test_check() -> None:
    answers: list[Any] = [SOLUTION, SOLUTION[:80] + ".", SOLUTION[::-1], " ", None, float("nan")]
    verdicts, details = quadrille.check_many([PUZZLE] * 6, answers)
    assert verdicts.tolist() == ["right", "partial", "wrong", "missing", "missing", "missing"]
    assert details[:3] == ["", "r9c9 is blank", "r1c1 is 9 but the puzzle gives 5"]
    assert [quadrille.check(PUZZLE, answer) for answer in answers] == list(map(Check, verdicts, details))
    assert quadrille.check(np.zeros((9, 9), int), SOLUTION).verdict == "right"
    assert quadrille.check(SOLUTION, minimal=True).detail.count("r") == 81
    assert quadrille.check_many([PUZZLE, "." * 81], minimal=True)[0].tolist() == ["reducible", "multiple"]


def test_the_setters_tools_agree() -> None:
    puzzles = quadrille.generate(5, grade="medium", seed=3)
    assert (puzzles == quadrille.generate(5, grade="medium", seed=3, threads=2)).all()
    assert set(quadrille.check_many(puzzles, minimal=True)[0]) == {"minimal"}
    copies = quadrille.shuffle_many(puzzles, copies=4, seed=1)
    assert len(np.unique(copies, axis=0)) == 20
    assert are_solutions(copies, quadrille.shuffle_many(quadrille.solve_many(puzzles)[0], copies=4, seed=1))
    assert (quadrille.canon_many(copies) == np.repeat(quadrille.canon_many(puzzles), 4, axis=0)).all()
    assert set(quadrille.rate_many(copies)[0]) == {"medium"}
    assert quadrille.canon(quadrille.shuffle(PUZZLE)) == quadrille.canon(PUZZLE) != PUZZLE
    assert quadrille.rate(PUZZLE).grade == "easy"
    assert quadrille.rate("." * 81).grade == "multiple"
    assert quadrille.generate(size=6, seed=1).shape == (1, 36)


def test_read(tmp_path: Path) -> None:
    assert (quadrille.read(ROOT / "data/hard.txt") == tier("hard")).all()
    table = tmp_path / "table.csv"
    table.write_text(f"id,puzzle,solution\n1,{PUZZLE},{SOLUTION}\n")
    assert (quadrille.read(table, column="solution") == numbers(SOLUTION)).all()
    table.write_text(f"{PUZZLE}\n{PUZZLE[1:]}\n")
    with pytest.raises(ValueError, match=r"table\.csv:2: 80 cells"):
        quadrille.read(table)
    with pytest.raises(FileNotFoundError):
        quadrille.read(tmp_path / "absent")


def test_compare() -> None:
    naive, dlx = quadrille.compare(tier("easy"), ["naive", "dlx"], sample=10, repeat=1)
    assert (naive.engine, dlx.puzzles, dlx.failure, dlx.guesses) == ("naive", 10, "", 0)
    assert (naive.nodes or 0) > (dlx.nodes or 0) > 0


def test_a_masked_cell_is_a_blank() -> None:
    hidden = np.ma.MaskedArray(numbers(SOLUTION), numbers(PUZZLE) == 0).reshape(9, 9)
    for form in (hidden, list(hidden), hidden.astype(float)):
        assert quadrille.check(PUZZLE, form).verdict == "partial"
    assert quadrille.check_many([PUZZLE], [list(hidden)])[0].tolist() == ["partial"]
    assert quadrille.count(np.ma.MaskedArray(np.ones(16, int), True)) == 288
    answers = np.ma.MaskedArray([SOLUTION] * 2, [False, True])
    assert quadrille.check_many([PUZZLE] * 2, answers)[0].tolist() == ["right", "missing"]
    with pytest.raises(ValueError, match="masked"):
        quadrille.solve_many(answers)
    with pytest.raises(ValueError, match="masked"):
        quadrille.count("." * 81, variant=quadrille.Variant(regions=hidden))
