"""Estimates, against published counts."""

import math

import pytest

import quadrille


def test_an_estimate_holds_the_published_count_whatever_the_threads() -> None:
    found = quadrille.estimate("." * 36, probes=4000, seed=3)
    assert found.low <= 28_200_960 <= found.high < 2 * found.low
    assert found == quadrille.estimate("." * 36, probes=4000, seed=3, threads=2)
    assert found != quadrille.estimate("." * 36, probes=4000, seed=4)


def test_covers_and_packings_are_estimated() -> None:
    halves = quadrille.estimate_covers([["a"]] * 40, bounds={"a": 20}, probes=500)
    assert halves.low <= math.comb(40, 20) <= halves.high < math.inf
    board = quadrille.estimate_packings("board 8x8\npieces dominoes any", probes=2000)
    assert board.low <= 12_988_816 <= board.high < math.inf


def test_few_probes_or_little_time_still_give_a_true_interval() -> None:
    assert quadrille.estimate("." * 81, probes=3).high == math.inf
    cut = quadrille.estimate("." * 81, probes=10**12, timeout=0.05)
    assert not cut.finished
    assert cut.low <= cut.count <= cut.high
    with pytest.raises(ValueError, match="probes"):
        quadrille.estimate("." * 81, probes=0)


def test_a_seed_varies_the_first_cover() -> None:
    options = [[row, -1 - column] for row in range(9) for column in range(9)]

    def first(seed: int) -> list[int]:
        return next(quadrille.covers(options, limit=1, engine="repair", seed=seed))

    assert first(1) == first(1) != first(2)
