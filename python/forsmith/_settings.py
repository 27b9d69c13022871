"""Hands keyword arguments to the library as text, which it reads as the command would."""

from __future__ import annotations

Quantity = float | str
"""A number, or text that the command takes, such as ``"2^33"``, ``"50/s"``, ``"10y"`` or ``"512M"``."""


def settings(**arguments: object) -> dict[str, str]:
    """Leaves out what is None or False. Bytes become hex."""
    return {
        name: value.hex() if isinstance(value, bytes) else str(value)
        for name, value in arguments.items()
        if value is not None and value is not False
    }
