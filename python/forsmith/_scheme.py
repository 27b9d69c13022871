"""Signature schemes."""

from __future__ import annotations

from typing import NamedTuple

from forsmith import _native
from forsmith._results import Result


class Keys(NamedTuple):
    """A key pair, as raw bytes."""

    secret_key: bytes
    public_key: bytes


class Scheme:
    """The scheme that ``NAME[:key=value,...]`` describes. Its code is for study, and is not hardened."""

    def __init__(self, spec: str) -> None:
        self._scheme = _native.make_scheme(spec)

    @property
    def name(self) -> str:
        """The spec in full."""
        return self._scheme.name()

    @property
    def parameters(self) -> dict[str, int]:
        """Such as n, h, d, k, a and w."""
        return dict(self._scheme.parameters())

    @property
    def sizes(self) -> Result:
        """The bytes of ``seed``, ``secret_key``, ``public_key`` and the longest ``signature``."""
        return Result.from_json(self._scheme.sizes())

    def keygen(self, seed: bytes | None = None) -> Keys:
        """Without a seed, it uses the operating system's random generator."""
        return Keys(*self._scheme.keygen(seed))

    def sign(self, secret_key: bytes, message: bytes, *, context: bytes = b"", deterministic: bool = False) -> bytes:
        """The signature is hedged unless ``deterministic``, where the scheme has both forms."""
        return self._scheme.sign(secret_key, message, context, deterministic)

    def verify(self, public_key: bytes, message: bytes, signature: bytes, *, context: bytes = b"") -> bool:
        """A malformed signature is not valid. A key of the wrong size raises ``ValueError``."""
        return self._scheme.verify(public_key, message, signature, context)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Scheme({self.name!r})"

    def __reduce__(self) -> tuple[type[Scheme], tuple[str]]:
        return Scheme, (self.name,)


def scheme_names() -> list[str]:
    """Every named set."""
    return _native.scheme_names()
