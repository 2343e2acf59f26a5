"""Conway's Life and its family.

>>> Pattern("b2o$2o$bo!").run(1103).population
116
"""

from __future__ import annotations

from collections.abc import Sequence

from ._native import Pattern
from ._report import Report, StrPath, call, flags

__all__ = ["Pattern", "census"]


def census(
    soups: int = 10_000,
    rule: str = "B3/S23",
    *,
    symmetry: str = "C1",
    side: int = 16,
    seed: int = 1,
    threads: int | None = None,
    rules: Sequence[StrPath] = (),
    out: StrPath | None = None,
) -> Report:
    """Runs random soups until they settle, and counts what they leave, as `quadrille life census` does.

    `objects` has the counts by apgcode, and `names` the common names. With `out`, it keeps a report and the soups of rare
    finds in that folder, and the same call resumes it.
    """
    options = {"symmetry": symmetry, "side": side, "seed": seed, "threads": threads, "rules": list(rules), "out": out}
    return call(["life", "census", *flags({"soups": soups, "rule": rule, **options})])
