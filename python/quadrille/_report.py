"""The results of commands."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native

StrPath = str | os.PathLike[str]


class Report(dict[str, Any]):
    """The fields of a command's `--json`, as keys and as attributes. Printing it gives the command's own words."""

    def __init__(self, text: str, fields: str) -> None:
        super().__init__(json.loads(fields))
        self._text = text.rstrip()

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"there is no field {name!r}; there are {', '.join(self)}")
        return self[name]

    def __dir__(self) -> Iterable[str]:
        return [*super().__dir__(), *self]

    def __str__(self) -> str:
        return self._text

    __repr__ = __str__


def flags(values: Mapping[str, object]) -> list[str]:
    """Keywords as the command line's flags. A list repeats its flag."""
    words = []
    for name, value in values.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(value, bool):
            words += [flag] * value
        elif value is not None:
            words += [f"{flag}={item}" for item in (value if isinstance(value, list) else [value])]
    return words


def call(words: list[str], game: _native.Game | None = None, functions: Mapping[str, Any] | None = None) -> Report:
    try:
        return Report(*_native.call(words, game, list((functions or {}).items())))
    except ValueError as error:
        # A bot's own exception has passed through Python, and is left as it is.
        if error.__traceback__ and error.__traceback__.tb_next:
            raise
        as_keyword = re.sub(
            r"(?<![\w-])--([a-z][a-z-]*)(?: <[A-Z]+>)?", lambda flag: flag[1].replace("-", "_"), str(error)
        )
        raise ValueError(as_keyword) from None
