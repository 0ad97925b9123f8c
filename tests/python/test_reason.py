"""Reasons for the lack of a cover, each checked as a proof."""

import itertools
import random

import pytest

import quadrille


def has_cover(options: list[list[str]], needed: list[str], having: int | None = None) -> bool:
    for size in range(len(options) + 1):
        for chosen in itertools.combinations(range(len(options)), size):
            used = [item for option in chosen for item in options[option]]
            if len(used) == len(set(used)) and set(needed) <= set(used) and having in (None, *chosen):
                return True
    return False


def test_each_reason_is_a_proof() -> None:
    dice = random.Random(40)
    items = list("abcdefg")
    kinds = set()
    for round_ in range(300):
        options = [dice.sample(items, 2 if round_ % 5 == 0 else dice.randint(2, 4)) for _ in range(9)]
        reason = quadrille.explain(options, items)
        assert (reason is None) == has_cover(options, items)
        wanted = quadrille.explain(options, items, with_options=[3])
        assert (wanted is None) == has_cover(options, items, having=3)
        if reason is None:
            continue
        kinds.add(reason.kind)
        named = [str(item) for item in reason.items]
        if reason.kind == "weights":
            assert all(sum(reason.weights.get(item, 0) for item in option) <= 0 for option in options)
            assert sum(reason.weights.values()) > 0
        else:
            assert not has_cover(options, named)
        if reason.kind == "parity":
            assert len(named) % 2 == 1
            assert all(len(set(option) & set(named)) % 2 == 0 for option in options)
        if reason.minimal:
            assert all(has_cover(options, [item for item in named if item != spared]) for spared in named)
    assert kinds >= {"weights", "parity"}


def test_an_option_that_is_wanted_may_be_an_item_of_the_reason() -> None:
    options = [["x"], ["a", "x"], ["a", "x"]]
    reason = quadrille.explain(options, ["a"], bounds={"a": (0, 2)}, with_options=[1, 2])
    assert reason is not None
    assert {"with_options=1", "with_options=2"} <= set(reason.items)


def test_an_unknown_keyword_is_named() -> None:
    with pytest.raises(TypeError, match="'without'"):
        quadrille.explain([["a"]], without=[0])  # type: ignore[call-arg]
