"""What a forgery costs on a hash-based signature.

Each function does what the ``forsmith`` command of the same name does. Bad input raises ``ValueError``, and a
failure of Redis, the oracle or the disk raises ``OSError``.
"""

from forsmith._analysis import bits, estimate, search
from forsmith._native import version as __version__
from forsmith._report import Report, report
from forsmith._results import Audit, Campaign, Check, Estimate, Result, Search
from forsmith._scheme import Keys, Scheme, scheme_names
from forsmith._signers import audit, check, forge

__all__ = [
    "Audit",
    "Campaign",
    "Check",
    "Estimate",
    "Keys",
    "Report",
    "Result",
    "Scheme",
    "Search",
    "__version__",
    "audit",
    "bits",
    "check",
    "estimate",
    "forge",
    "report",
    "scheme_names",
    "search",
]
