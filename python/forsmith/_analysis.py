"""What the parameters alone say."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from forsmith import _native
from forsmith._results import Estimate, Search
from forsmith._scheme import Scheme
from forsmith._settings import Quantity, settings


def estimate(
    scheme: Scheme | str,
    *,
    signatures: Quantity | None = None,
    rate: Quantity | None = None,
    lifetime: Quantity | None = None,
    signers: int = 1,
    require: float | None = None,
    prehash: str | None = None,
    flaw: str | None = None,
    deterministic: bool = False,
) -> Estimate:
    """The security left after ``signatures``, or after signing at ``rate`` a second for ``lifetime`` seconds."""
    given = settings(
        signatures=signatures,
        rate=rate,
        lifetime=lifetime,
        signers=signers,
        require=require,
        prehash=prehash,
        flaw=flaw,
        deterministic=deterministic,
    )
    return Estimate.from_json(_native.estimate(str(scheme), given))


def bits(
    scheme: Scheme | str, signatures: ArrayLike, *, prehash: str | None = None, flaw: str | None = None
) -> NDArray[np.float64]:
    """``estimate(...).security_bits`` for each count of signatures, in an array of the same shape."""
    counts = np.asarray(signatures, dtype=np.float64)
    figures = _native.bits(str(scheme), counts.ravel().tolist(), settings(prehash=prehash, flaw=flaw))
    return np.array(figures, dtype=np.float64).reshape(counts.shape)


def search(
    *,
    signatures: Quantity,
    bits: float,
    n: int | None = None,
    base: str | None = None,
    overuse: Iterable[tuple[float, Quantity]] = (),
    limits: Mapping[str, Quantity] | None = None,
    compact: bool = False,
    pareto: bool = False,
    top: int | None = None,
) -> Search:
    """The smallest sets that keep ``bits`` after ``signatures``.

    ``overuse`` lists further pairs of bits and signatures that must hold. ``limits`` bounds costs by their names, as in
    ``{"sign-hashes": 1e7}``. ``compact`` also ranges over WOTS+C and FORS+C.
    """
    given = settings(signatures=signatures, bits=bits, n=n, base=base, compact=compact, pareto=pareto, top=top)
    conditions = [(str(level), str(count)) for level, count in overuse]
    return Search.from_json(_native.search(given, conditions, settings(**(limits or {}))))
