"""Checks the plain arguments, so that a bad one raises ValueError under its own name."""

import math
import numbers
import operator
import re
import secrets
from collections.abc import Sequence, Sized
from typing import TypedDict

import numpy as np

from . import _core

UNLIMITED = 2**64 - 1
_MOST_THREADS = 1024
_MOST_BYTES = 2**62


class SearchKeywords(TypedDict, total=False):
    """Those of `search_from`, for the functions that pass them on."""

    engine: str
    threads: int | None
    timeout: float | None
    memory: int | str | None


def whole(name: str, number: int, least: int = 0, most: int = UNLIMITED) -> int:
    if not hasattr(number, "__index__") or not least <= operator.index(number) <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {number!r}")
    return operator.index(number)


def is_missing(value: object) -> bool:
    """Whether it marks an empty cell of a table: None, NaN, "", a masked value, or pandas's NA or NaT."""
    if isinstance(value, str | bytes):
        return not value.strip()
    if value is None or value is np.ma.masked:
        return True
    try:
        return not isinstance(value, Sized) and bool(value != value)
    except TypeError:  # NA is neither equal to itself nor unequal.
        return True


def place_among(name: str, choice: str, choices: Sequence[str]) -> int:
    if choice not in choices:
        raise ValueError(f"{name} cannot be {choice!r}; choose from {', '.join(choices)}")
    return choices.index(choice)


def limit_from(limit: int | None) -> int:
    return UNLIMITED if limit is None else whole("limit", limit, 1)


def seed_from(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else whole("seed", seed)


def search_from(
    engine: str = "auto",
    threads: int | None = 1,
    timeout: float | None = None,
    memory: int | str | None = None,
) -> _core.Search:
    if timeout is not None and not timeout > 0:
        raise ValueError(f"timeout must be a positive number of seconds, not {timeout!r}")
    if threads is None:
        threads = min(_core.available_cores(), _MOST_THREADS)
    seconds = math.inf if timeout is None else timeout
    budget = 0 if memory is None else _bytes_from(memory)
    return _core.Search(engine, whole("threads", threads, 1, _MOST_THREADS), seconds, budget)


def _bytes_from(memory: int | str) -> int:
    size = re.fullmatch(r"(\d+\.?\d*) ?([KMGT])(?:I?B)?", str(memory).upper())
    number = float(size[1]) * 1024 ** ("KMGT".index(size[2]) + 1) if size else memory
    if not isinstance(number, numbers.Real) or not float(number) >= 1:
        raise ValueError(f'memory must be a number of bytes, or a size such as "500M", not {memory!r}')
    return int(min(float(number), _MOST_BYTES))
