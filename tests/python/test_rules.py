"""Puzzles with rules of their own, and overlapping grids."""

import json
from pathlib import Path

import pytest

import quadrille

DATA = Path(__file__).parents[2] / "data"


def empty(size: int, **rules: object) -> dict[str, object]:
    return {"size": size, "grid": [[{} for _ in range(size)] for _ in range(size)], **rules}


def test_a_dict_is_solved_counted_and_checked() -> None:
    puzzle = empty(4, thermometer=[{"lines": [["R1C1", "R1C2", "R1C3", "R1C4"]]}])
    assert quadrille.count(puzzle) == 288 // 24
    result = quadrille.solve(puzzle)
    assert (result.verdict, str(result.solution)[:4]) == ("multiple", "1234")
    assert quadrille.check(puzzle, result.solution).verdict == "right"
    assert "breaks the thermometer at r1c1" in quadrille.check(puzzle, "2134341212434321").detail


def test_an_answer_takes_the_shape_of_its_puzzle() -> None:
    puzzle = empty(5, odd=[{"cell": "R1C1"}])
    rows = [[(row + column) % 5 + 1 for column in range(5)] for row in range(5)]
    assert quadrille.check(puzzle, rows).verdict == "right"


def test_an_unknown_rule_is_refused_by_name() -> None:
    with pytest.raises(ValueError, match="'lockout' holds a rule"):
        quadrille.solve(empty(4, lockout=[1]))


def test_rules_are_never_dropped() -> None:
    texts = [json.dumps(empty(4, odd=[{"cell": cell}])) for cell in ("R1C1", "R2C2")]
    with pytest.raises(ValueError, match="one at a time"):
        quadrille.solve_many(texts)
    with pytest.raises(ValueError, match="cannot hold the puzzle's rules"):
        quadrille.read(DATA / "killer.json")


def test_a_samurai() -> None:
    samurai = quadrille.Variant(grids="samurai")
    text = (DATA / "samurai.rows").read_text()
    result = quadrille.solve(text, variant=samurai)
    assert (result.verdict, len(str(result.solution))) == ("unique", 369)
    assert quadrille.check(text, result.solution, variant=samurai).verdict == "right"


def test_nonconsecutive() -> None:
    assert quadrille.count("." * 81, variant=quadrille.Variant("antiknight,antiking,nonconsecutive")) == 72
