import copy
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import forsmith

PAPER = "slh-dsa-sha2-128f:h=33"


def test_signing_round_trip(small, keys):
    signature = small.sign(keys.secret_key, b"a\0b", context=b"c")
    assert len(signature) == small.sizes.signature
    assert small.verify(keys.public_key, b"a\0b", signature, context=b"c")
    assert not small.verify(keys.public_key, b"a\0c", signature, context=b"c")
    assert not small.verify(keys.public_key, b"a\0b", signature)
    assert small.sign(keys.secret_key, b"m") != small.sign(keys.secret_key, b"m")
    assert pickle.loads(pickle.dumps(small)).parameters["h"] == 4


def test_estimate_equals_the_commands(command):
    result = forsmith.estimate(PAPER, signatures=2**33, require=128)
    assert result.to_dict() == command("estimate", PAPER, "--signatures", "2^33", "--require", "128")
    assert result.security_bits == pytest.approx(111.86, abs=0.01)
    by_rate = forsmith.estimate(forsmith.Scheme(PAPER), rate=50, lifetime="10y", flaw="shared-fors")
    assert by_rate.to_dict() == command(
        "estimate", PAPER, "--rate", "50/s", "--lifetime", "10y", "--flaw", "shared-fors"
    )
    patched = "slh-dsa-shake-128f:mitigation=pk-index"
    assert forsmith.estimate(patched, signatures=100, deterministic=True).to_dict() == command(
        "estimate", patched, "--signatures", "100", "--deterministic"
    )


def test_search_equals_the_commands(command):
    found = forsmith.search(signatures=2**20, bits=128, overuse=[(100, 2**24)], limits={"sign-hashes": 1e7}, top=3)
    assert len(found.sets) == 3
    assert found.to_dict() == command(
        "search",
        "--signatures",
        "2^20",
        "--bits",
        "128",
        "--overuse",
        "100@2^24",
        "--max-sign-hashes",
        "1e7",
        "--top",
        "3",
    )


def test_bits_keeps_the_shape_and_agrees_with_estimate():
    counts = np.array([[1, 2**31], [2**33, 2**36]])
    expected = [[forsmith.estimate(PAPER, signatures=count).security_bits for count in row] for row in counts]
    assert forsmith.bits(PAPER, counts).tolist() == expected
    assert forsmith.bits(PAPER, []).shape == (0,)


def test_report_equals_the_commands(command, tmp_path):
    report = forsmith.report([PAPER], signatures=2**33, title="<b>", evidence=False)
    assert [v.to_dict() for v in report.verdicts] == command(
        "report", PAPER, "--signatures", "2^33", "--table", "overuse", "--out", "t.csv"
    )["verdicts"]
    frame = pd.read_csv(tmp_path / "t.csv")
    assert frame["planned use (computed)"][0] == pytest.approx(report.verdicts[0].security_bits)
    assert "<b>" not in report._repr_html_()
    report.save(tmp_path / "page.html")
    assert "does not hold" in (tmp_path / "page.html").read_text()


def test_the_manuals_example_runs():
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text()
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    names = {}
    exec(example, names)
    assert names["forgery"].message == b"x".hex()


def test_results_fit_notebooks_and_frames():
    results = [forsmith.estimate(PAPER, signatures=2**power) for power in (30, 33)]
    assert pd.DataFrame([result.to_dict() for result in results])["security_bits"].is_monotonic_decreasing
    assert "security_bits" in dir(results[0])
    assert copy.deepcopy(results[0]) == results[0] != results[1]
    assert "&lt;i&gt;" in forsmith.Result({"rows": [{"<i>": "<i>"}]})._repr_html_()
    with pytest.raises(AttributeError, match="it has scheme"):
        _ = results[0].security


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: forsmith.Scheme("slh-dsa-sha2-128x"), "did you mean"),
        (lambda: forsmith.Scheme(PAPER).keygen(b"short"), "seed"),
        (lambda: forsmith.estimate(PAPER), "give `signatures`, or `rate` with `lifetime`"),
        (lambda: forsmith.estimate(PAPER, signatures=-1), "signatures: "),
        (lambda: forsmith.estimate(PAPER, signatures=float("nan")), "signatures: "),
        (lambda: forsmith.bits(PAPER, [1, float("nan")]), "1 to 2^200"),
        (lambda: forsmith.search(signatures=1, bits=0), "number of bits"),
        (lambda: forsmith.search(signatures=1, bits=128, limits={"sine-hashes": 1}), "sign-hashes"),
        (lambda: forsmith.report([]), "at least one scheme"),
    ],
)
def test_bad_input_is_a_value_error(call, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        call()
