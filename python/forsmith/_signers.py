"""Testing and attacking a signer."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from typing import cast

from forsmith import _native
from forsmith._results import Audit, Campaign, Check
from forsmith._scheme import Scheme
from forsmith._settings import Quantity, settings

Path = str | os.PathLike[str]
Sign = Callable[[bytes], bytes]
"""Signs one message with a secret key that Forsmith never sees. It is called on the thread that called Forsmith."""


def audit(
    scheme: Scheme | str,
    public_key: bytes,
    issued: Path | Sequence[Path] | Iterable[tuple[bytes, bytes]],
    *,
    require: float | None = None,
    prehash: str | None = None,
) -> Audit:
    """What one key's signatures give away. ``issued`` is files and folders, or pairs of message and signature.

    ``prehash`` applies to files only.
    """
    given = settings(require=require, prehash=prehash)
    if isinstance(issued, str | os.PathLike):
        issued = [issued]
    if isinstance(issued, Sequence) and issued and all(isinstance(item, str | os.PathLike) for item in issued):
        return Audit.from_json(_native.audit_paths(str(scheme), public_key, cast("Sequence[Path]", issued), given))
    if prehash is not None:
        raise ValueError("prehash applies to files, not to pairs")
    return Audit.from_json(_native.audit_pairs(str(scheme), public_key, issued, given))


def check(
    scheme: Scheme | str,
    public_key: bytes,
    *,
    sign: Sign,
    signatures: int | None = None,
    max_time: Quantity | None = None,
) -> Check:
    """Has ``sign`` sign messages of Forsmith's choice, and tests the signatures for each known flaw."""
    return Check.from_json(
        _native.check(str(scheme), public_key, sign, settings(signatures=signatures, max_time=max_time))
    )


def forge(
    scheme: Scheme | str,
    *,
    messages: Iterable[bytes] = (),
    targets: int | None = None,
    attack: str | None = None,
    public_key: bytes | None = None,
    sign: Sign | None = None,
    flaw: str | None = None,
    seed: bytes | None = None,
    folder: Path | None = None,
    max_queries: Quantity | None = None,
    max_time: Quantity | None = None,
    memory: Quantity | None = None,
    device: str | None = None,
    progress: Callable[[Campaign], object] | None = None,
) -> Campaign:
    """Forges signatures on ``messages``, or on so many made-up ``targets``.

    It attacks ``sign`` and its ``public_key``, or else a new key of its own, whose signer has the ``flaw`` if one is
    named. A campaign with a ``folder`` resumes when it is called again. ``progress`` is called a few times a second.
    ``device`` is as for the command: ``cpu``, ``auto``, ``opencl`` or ``opencl:N``.
    """
    given = settings(
        scheme=scheme,
        targets=targets,
        attack=attack,
        public_key=public_key,
        flaw=flaw,
        seed=seed,
        folder=folder and os.fspath(folder),
        max_queries=max_queries,
        max_time=max_time,
        memory=memory,
        device=device,
    )
    relay = None if progress is None else lambda text: progress(Campaign.from_json(text))
    return Campaign.from_json(_native.forge(given, list(messages), sign, relay))
