"""Comparisons on exact-cover problems."""

import pandas as pd
import pytest

import quadrille


def matchings(points: int) -> dict[str, object]:
    return {"options": [(a, b) for a in range(points) for b in range(a)]}


def test_problems_give_rows_for_pandas() -> None:
    problems = {"six": matchings(6), "seven": matchings(7), "forty": matchings(40)}
    rows = quadrille.compare(problems, "dlx,textbook", externals={"liar": "echo 15"}, timeout=0.05)
    table = pd.DataFrame(rows).set_index(["problem", "engine"])
    assert table.loc["six", "solutions"].tolist() == [15, 15, 15]
    assert table.loc["seven", "outcome"].tolist() == ["solved", "solved", "wrong"]
    assert table.loc["forty", "outcome"].tolist() == ["gave-up", "gave-up", "wrong"]
    assert table["us_per_puzzle"].dtype == float


def test_one_problem_or_a_list_needs_no_names() -> None:
    (row,) = quadrille.compare(matchings(4), ["dlx"], first=True, repeat=1)
    assert (row.problem, row.solutions) == ("0", 1)
    bounded: dict[str, object] = {"options": [["a"], ["a"], ["a"]], "bounds": {"a": 2}}
    rows = quadrille.compare([matchings(4), bounded], ["textbook", "dlx"], repeat=1)
    assert [(row.problem, row.engine) for row in rows] == [("0", "textbook"), ("0", "dlx"), ("1", "dlx")]


def test_a_bad_problem_is_named() -> None:
    with pytest.raises(ValueError, match="problem b: give a dict with 'options'"):
        quadrille.compare({"a": matchings(4), "b": {"option": []}})
    with pytest.raises(ValueError, match="problem 0: option 0"):
        quadrille.compare({"options": [["a", "b"]], "primary": ["a"], "secondary": []})
