"""Results: a command's JSON, with its fields as attributes."""

from __future__ import annotations

import copy
import html
import json
from typing import Any, TypeVar

_LONGEST_VALUE = 200
_R = TypeVar("_R", bound="Result")


class Result:
    """Each field of the command's JSON is an attribute. As in the JSON, bytes are hex strings."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    @classmethod
    def from_json(cls: type[_R], text: str) -> _R:
        """Reads what the command prints with ``--json``."""
        return cls(json.loads(text))

    def to_dict(self) -> dict[str, Any]:
        """The JSON object. A list of these makes a pandas frame."""
        return copy.deepcopy(self._fields)

    def __getattr__(self, name: str) -> Any:
        # Copying and unpickling ask for attributes before there are any fields.
        fields = vars(self).get("_fields", {})
        if name not in fields:
            raise AttributeError(f"this result has no field {name!r}; it has {', '.join(fields)}")
        return _wrap(fields[name])

    def __getitem__(self, name: str) -> Any:
        return _wrap(self._fields[name])

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._fields == other._fields

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={_shorten(repr(value))}" for name, value in self._fields.items())
        return f"{type(self).__name__}({fields})"

    def _repr_html_(self) -> str:
        return _html(self._fields)


def _wrap(value: Any) -> Any:
    if isinstance(value, dict):
        return Result(value)
    return [_wrap(item) for item in value] if isinstance(value, list) else value


def _shorten(text: str) -> str:
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "..."


def _html(value: Any) -> str:
    """An object becomes a table of fields, and a list of objects a table with a row for each."""
    if isinstance(value, dict):
        rows = [f"<th>{html.escape(name)}</th><td>{_html(item)}</td>" for name, item in value.items()]
    elif isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        names = list(dict.fromkeys(name for item in value for name in item))
        rows = ["".join(f"<th>{html.escape(name)}</th>" for name in names)]
        rows += ["".join(f"<td>{_html(item.get(name, ''))}</td>" for name in names) for item in value]
    else:
        return html.escape(_shorten(str(value)))
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


class Estimate(Result):
    """The JSON of ``forsmith estimate``."""

    scheme: str
    security_bits: float
    quantum_bits: float
    limited_by: str
    signature_bytes: int
    attacks: list[Result]


class Search(Result):
    """The JSON of ``forsmith search``."""

    sets: list[Result]


class Audit(Result):
    """The JSON of ``forsmith audit``. With no valid signature, ``security_bits`` is None."""

    signatures: int
    invalid: int
    security_bits: float | None
    findings: list[Result]
    not_tested: list[Result]


class Check(Result):
    """The JSON of ``forsmith check``."""

    passed: bool
    security_bits: float | None
    tests: list[Result]
    findings: list[Result]


class Campaign(Result):
    """The JSON of ``forsmith forge``."""

    status: str
    attack: str
    public_key: str
    queries: int
    seconds: float
    forgeries: list[Result]
