"""The fields of a dataclass as the parameters of a strategy."""

import contextlib
import dataclasses
import enum
import inspect
import json
import math
import re
import typing
from collections.abc import Iterator
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np

from cardlab import _native

_Number = TypeVar("_Number", int, float)
_BOUNDS = "cardlab.bounds"


def parameter(default: _Number, lowest: _Number, highest: _Number) -> _Number:
    """A dataclass field that `tune` searches from `lowest` to `highest`.

    A plain field is a parameter too if it holds a number, a bool, a word or an Enum, unless it has
    `repr=False` or its name starts with `_`. A plain number is tuned only within a range that you
    give, as in `only="bonus=0..5"`. Flags and choices are not tuned.

    Other values are tried on copies made by `dataclasses.replace`. To refuse some, raise an
    exception in `__post_init__`.

    A label shows the parameters that not all instances leave at their defaults. `summary` has a
    column for each parameter, `run.toml` records every value, and a report plots a curve over each
    number that varies.
    """
    if not all(_is_number(each) for each in (default, lowest, highest)):
        raise TypeError(
            "a parameter's default and bounds are finite numbers; for a flag or a choice, "
            "write a plain field of type bool or Literal[...]"
        )
    if not lowest <= default <= highest:
        raise ValueError(
            f"the default {default} is not from {lowest} to {highest}; "
            "write parameter(default, lowest, highest)"
        )
    return dataclasses.field(default=default, metadata={_BOUNDS: (lowest, highest)})


class _Field(NamedTuple):
    """A parameter of one strategy. Its values are as JSON holds them, so a choice is a word."""

    type: str
    value: Any
    is_default: bool
    bounds: tuple[Any, Any] | tuple[None, None]
    choices: dict[str, object]
    """Empty for a plain `str`, which takes any word."""


class Family:
    """Strategies that differ only in their parameters. A function is a family by itself."""

    def __init__(self, name: str, first: Any) -> None:
        self._name, self._first = name, first
        self._fields = dict(_fields(first))
        self._given = {id(first): self._fields}
        self._objects = {_values(self._fields): first}
        self.parameters = self._declared()

    def __contains__(self, strategy: object) -> bool:
        return id(strategy) in self._given

    def admit(self, strategy: Any) -> bool:
        """Adds `strategy` if its parameters are all that tells it from the others."""
        if (
            not self._fields
            or isinstance(strategy, type)
            or type(strategy) is not type(self._first)
        ):
            return False
        fields = dict(_fields(strategy))
        # A field with a factory is mostly state, which differs once games have been played.
        others = [
            field.name
            for field in dataclasses.fields(strategy)
            if field.init and field.default_factory is dataclasses.MISSING
            if field.name not in fields
        ]
        if (
            _types(fields) != _types(self._fields)
            or _values(fields) in self._objects
            or not all(_are_equal(getattr(strategy, n), getattr(self._first, n)) for n in others)
        ):
            return False
        self._given[id(strategy)], self._objects[_values(fields)] = fields, strategy
        for name, field in fields.items():
            self._fields[name].choices.update(field.choices)
        self.parameters = self._declared()
        return True

    def text_of(self, strategy: Any) -> str:
        """The name, and each parameter that some member does not leave at its default."""
        settings = ",".join(
            f"{name}={field.value if field.type == 'choice' else json.dumps(field.value)}"
            for name, field in self._given.get(id(strategy), {}).items()
            if not all(fields[name].is_default for fields in self._given.values())
        )
        return f"{self._name}:{settings}" if settings else self._name

    def start(self, values: str) -> Any:
        """What plays a game with these values, which are JSON."""
        if isinstance(self._first, type):
            return self.new(values)
        key = frozenset(json.loads(values).items()) if self._fields else frozenset()
        if key not in self._objects:
            self._objects.setdefault(key, self.new(values))
        return self._objects[key]

    def new(self, values: str) -> Any:
        """A new instance with these values."""
        named = json.loads(values).items()
        arguments = {name: self._fields[name].choices.get(value, value) for name, value in named}
        if isinstance(self._first, type):
            return self._first(**arguments)
        return dataclasses.replace(self._first, **arguments)

    def _declared(self) -> _native.Parameters:
        declared = [
            {"name": name, "type": field.type, "default": field.value, "choices": [*field.choices]}
            | dict(zip(("lowest", "highest"), field.bounds, strict=True))
            for name, field in self._fields.items()
        ]
        return _native.Parameters(self._name, json.dumps(declared))


def _values(fields: dict[str, _Field]) -> frozenset[tuple[str, Any]]:
    return frozenset((name, field.value) for name, field in fields.items())


def _types(fields: dict[str, _Field]) -> dict[str, str]:
    return {name: field.type for name, field in fields.items()}


def _are_equal(a: object, b: object) -> bool:
    # Arrays compare cell by cell, and may refuse.
    with contextlib.suppress(Exception):
        return a is b or (a == b) is True
    return False


def _is_number(value: Any) -> bool:
    if isinstance(value, Integral):
        return not isinstance(value, bool | enum.Enum) and abs(int(value)) < 2**63
    return isinstance(value, Real) and math.isfinite(value)


def _plain(number: Any) -> int | float:
    return int(number) if isinstance(number, Integral) else float(number)


def _word(value: object) -> str:
    return value.name if isinstance(value, enum.Enum) else str(value)


def _fields(strategy: Any) -> Iterator[tuple[str, _Field]]:
    """The parameters of a dataclass or of an instance of one."""
    class_ = strategy if isinstance(strategy, type) else type(strategy)
    if any(isinstance(each, dataclasses.Field) for each in vars(class_).values()):
        raise TypeError(
            f"{class_.__name__} declares a parameter, so put @dataclasses.dataclass before it"
        )
    if not dataclasses.is_dataclass(class_):
        return
    hints, arguments = {}, inspect.signature(class_).parameters
    with contextlib.suppress(Exception):
        hints = typing.get_type_hints(class_)
    for field in dataclasses.fields(class_):
        is_shown = field.repr and re.fullmatch("[A-Za-z][A-Za-z0-9_]*", field.name)
        if field.name in arguments and (is_shown or _BOUNDS in field.metadata):
            value = field.default if strategy is class_ else getattr(strategy, field.name)
            if found := _field(field, value, hints.get(field.name, field.type)):
                yield field.name, found


def _field(field: "dataclasses.Field[Any]", value: Any, hint: Any) -> _Field | None:
    """None unless it holds a number, a flag or a word."""
    bounds, is_default = field.metadata.get(_BOUNDS), _are_equal(value, field.default)
    if bounds and not _is_number(value):
        raise TypeError(f"{field.name} must be a finite number, not {value!r}")
    if isinstance(value, bool | np.bool_):
        return _Field("flag", bool(value), is_default, (None, None), {})
    is_literal = typing.get_origin(hint) is Literal and not bounds
    if _is_number(value) and not is_literal:
        numbers = (field.default, *bounds) if bounds else (value,)
        is_whole = hint not in (float, "float") and all(isinstance(n, Integral) for n in numbers)
        ends = (_plain(bounds[0]), _plain(bounds[1])) if bounds else (None, None)
        return _Field("integer" if is_whole else "real", _plain(value), is_default, ends, {})
    if value is dataclasses.MISSING or not (is_literal or isinstance(value, str | enum.Enum)):
        return None
    listed = typing.get_args(hint) if is_literal else ()
    options = (*(type(value) if isinstance(value, enum.Enum) else listed), value)
    words = {_word(each): each for each in options}
    choices = {word: each for word, each in words.items() if re.fullmatch(r"[\w.+-]{1,60}", word)}
    if _word(value) not in choices:
        return None
    is_open = type(value) is str and not is_literal
    return _Field("choice", _word(value), is_default, (None, None), {} if is_open else choices)
