"""Cover problems from files."""

from decimal import Decimal
from pathlib import Path

import pytest

from quadrille import count_covers, covers, read_cover


def test_bounds_colours_costs_and_numbers_survive(tmp_path: Path) -> None:
    path = tmp_path / "problem.dlx"
    path.write_text("2|a é | x\na x:red |1.5\nx\na x:blue\na é x:red |-2\n", encoding="utf-8")
    with pytest.warns(UserWarning, match=":3: this option has no primary item"):
        problem = read_cover(path)
    assert problem["costs"] == [Decimal("1.5"), 0, 0, -2]
    assert list(covers(**problem)) == [[0, 3]]


def test_a_table_takes_the_options_of_the_command(tmp_path: Path) -> None:
    path = tmp_path / "shifts.csv"
    path.write_text("shift,cost,9:00,10:00\nearly,3,1,\nlate,4,,1\nlong,9,1,1\n")
    problem = read_cover(path, name_column=1, cost_column="cost")
    assert problem["options"] == [["9:00"], ["10:00"], ["9:00", "10:00"]]
    assert problem["costs"] == [3, 4, 9]
    assert count_covers(**problem) == 2
    with pytest.raises(ValueError, match="name-column"):
        read_cover(path)
    with pytest.raises(ValueError, match="choose from"):
        read_cover(path, input_format="csv")
    path.write_text("[[1, 2], [3]]")
    assert "costs" not in read_cover(path, input_format="lists")


def test_columns_may_be_skipped(tmp_path: Path) -> None:
    path = tmp_path / "shifts.csv"
    path.write_text("shift,mon,tue,Remarks\nearly,1,,likes it\nlate,,1,\n")
    assert read_cover(path, skip_columns=[1, "Remarks"])["options"] == [["mon"], ["tue"]]
    assert read_cover(path, name_column=1, skip_columns="Remarks")["primary"] == ["mon", "tue"]
    with pytest.raises(ValueError, match="skip-columns"):
        read_cover(path, name_column=1)


def test_the_ec_format_and_other_encodings(tmp_path: Path) -> None:
    path = tmp_path / "pairs.ec"
    path.write_text("c two ways\np ec 2\ns 1\ns 2\ns 1 2\n")
    assert count_covers(**read_cover(path, input_format="ec")) == 2
    path.write_bytes(b"a \xe9\na \xe9\n")
    with pytest.raises(ValueError, match="not UTF-8"):
        read_cover(path)
