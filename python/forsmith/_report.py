"""Reports on keys."""

from __future__ import annotations

import html
import json
import os
from collections.abc import Iterable

from forsmith import _native
from forsmith._results import Result
from forsmith._scheme import Scheme
from forsmith._settings import Quantity, settings


class Report(Result):
    """The fields of a report's JSON. A notebook shows the whole page."""

    verdicts: list[Result]
    tables: Result

    def __init__(self, document: _native.Document) -> None:
        super().__init__(json.loads(document.json()))
        self._document = document

    def save(self, path: str | os.PathLike[str]) -> None:
        """The extension sets the format: .html, .md, .json, .csv or .tex."""
        self._document.save(path)

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles apart from the notebook's.
        page = html.escape(self._document.html())
        return f'<iframe sandbox srcdoc="{page}" style="width: 100%; height: 48rem; border: 0"></iframe>'


def report(
    schemes: Iterable[Scheme | str] | Scheme | str,
    *,
    signatures: Quantity | None = None,
    rate: Quantity | None = None,
    lifetime: Quantity | None = None,
    signers: int = 1,
    require: float | None = None,
    prehash: str | None = None,
    signer_rate: Quantity | None = None,
    verifier_rate: Quantity | None = None,
    attacker_rate: Quantity | None = None,
    price: float | None = None,
    title: str | None = None,
    evidence: bool = True,
) -> Report:
    """A security report on keys of these schemes. With ``evidence``, it forges a scaled-down relative of each."""
    specs = [str(scheme) for scheme in ([schemes] if isinstance(schemes, Scheme | str) else schemes)]
    given = settings(
        signatures=signatures,
        rate=rate,
        lifetime=lifetime,
        signers=signers,
        require=require,
        prehash=prehash,
        signer_rate=signer_rate,
        verifier_rate=verifier_rate,
        attacker_rate=attacker_rate,
        price=price,
        title=title,
        evidence=evidence,
    )
    return Report(_native.report(specs, given))
