import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import forsmith


class TokenError(Exception):
    pass


def children(process_id):
    tasks = Path(f"/proc/{process_id}/task").iterdir()
    return [int(child) for task in tasks for child in (task / "children").read_text().split()]


def test_audit_equals_the_commands(small, keys, command, tmp_path):
    pairs = [(b"%d" % i, small.sign(keys.secret_key, b"%d" % i, deterministic=True)) for i in range(20)]
    capture = tmp_path / "capture.csv"
    capture.write_text("message,signature\n" + "".join(f"{m.hex()},{s.hex()}\n" for m, s in pairs))
    (tmp_path / "key").write_bytes(keys.public_key)
    expected = command("audit", small, "--public-key", "key", capture)
    assert forsmith.audit(small, keys.public_key, capture).to_dict() == expected
    from_pairs = forsmith.audit(small, keys.public_key, iter(pairs))
    assert (from_pairs.signatures, from_pairs.security_bits) == (20, expected["security_bits"])
    assert forsmith.audit(small, keys.public_key, []).security_bits is None
    with pytest.raises(ValueError, match="item 2"):
        forsmith.audit(small, keys.public_key, [pairs[0], "capture.csv"])


def test_check_passes_a_sound_signer_and_names_a_flaw(small, keys):
    threads = set()

    def sound(message):
        threads.add(threading.current_thread())
        return small.sign(keys.secret_key, message, deterministic=True)

    assert forsmith.check(small, keys.public_key, sign=sound, signatures=60).passed
    assert threads == {threading.current_thread()}

    n = small.parameters["n"]
    other = small.keygen(bytes(range(small.sizes.seed)))
    unset_prf = other.secret_key[:n] + bytes(n) + other.secret_key[2 * n :]
    flawed = forsmith.check(
        small, other.public_key, sign=lambda m: small.sign(unset_prf, m, deterministic=True), signatures=60
    )
    assert not flawed.passed
    assert "public-r" in [finding.kind for finding in flawed.findings]


def test_forge_equals_the_commands(small, command):
    result = forsmith.forge(small, messages=[b"x"], attack="splice", seed=b"\1")
    expected = command("forge", small, "--message", "x", "--attack", "splice", "--seed", "01")
    for field in ("scheme", "status", "public_key", "queries_needed", "forgeries"):
        assert result.to_dict()[field] == expected[field]
    assert result.to_dict().keys() == expected.keys()


def test_a_planted_flaw_is_priced_and_exploited_as_by_the_command(small, command):
    estimate = forsmith.estimate(small, signatures=20, flaw="shared-fors")
    assert estimate.to_dict() == command("estimate", small, "--signatures", 20, "--flaw", "shared-fors")
    result = forsmith.forge(small, messages=[b"x"], flaw="shared-fors", seed=b"\1")
    expected = command("forge", small, "--message", "x", "--flaw", "shared-fors", "--seed", "01")
    assert (result.attack, result.to_dict()["forgeries"]) == ("rebuild", expected["forgeries"])


@pytest.mark.parametrize("deterministic", [True, False])
def test_forge_against_a_python_signer(small, keys, deterministic):
    signed = set()

    def sign(message):
        signed.add(message)
        return small.sign(keys.secret_key, message, deterministic=deterministic)

    (forgery,) = forsmith.forge(small, messages=[b"x"], public_key=keys.public_key, sign=sign).forgeries
    assert small.verify(keys.public_key, b"x", bytes.fromhex(forgery.signature))
    assert b"x" not in signed


@pytest.mark.parametrize("good_calls", [0, 12])
def test_a_signers_exception_comes_back_as_itself(small, keys, good_calls):
    error = TokenError("the PIN is locked")
    for call in (
        lambda sign: forsmith.check(small, keys.public_key, sign=sign),
        lambda sign: forsmith.forge(small, public_key=keys.public_key, sign=sign, attack="splice"),
    ):
        calls = iter(range(good_calls))

        def sign(message, calls=calls):
            if next(calls, None) is None:
                raise error
            return small.sign(keys.secret_key, message, deterministic=True)

        with pytest.raises(TokenError) as raised:
            call(sign)
        assert raised.value is error
        assert children(os.getpid()) == []
    with pytest.raises(TypeError, match="must return bytes"):
        forsmith.check(small, keys.public_key, sign=lambda message: "00")


def test_a_failed_environment_is_an_os_error(small, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OSError, match="redis-server"):
        forsmith.forge(small)


def test_a_long_call_releases_the_gil_and_ctrl_c_ends_it():
    # Another thread sends the signal, which it could not do if the call held the GIL. The call would take hours.
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        forsmith.Scheme("slh-dsa-shake-128f:h=30,d=1").keygen()


def test_ctrl_c_leaves_no_server_and_the_campaign_resumes(tmp_path):
    scheme = "slh-dsa-shake-128f:h=30,d=10"
    script = f"""
import forsmith, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
show = lambda now: now.queries and print(now.queries, flush=True)
try:
    forsmith.forge({scheme!r}, folder=sys.argv[1], max_time="1h", progress=show)
except KeyboardInterrupt:
    print("interrupted", flush=True)
    input()
"""
    with subprocess.Popen(
        [sys.executable, "-c", script, tmp_path / "c"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:
        try:
            queries = int(child.stdout.readline())
            assert children(child.pid) != []
            child.send_signal(signal.SIGINT)
            assert "interrupted\n" in child.stdout
            assert children(child.pid) == []
        finally:
            child.kill()
    resumed = forsmith.forge(scheme, folder=tmp_path / "c", max_time=0.001)
    assert resumed.status == "exhausted"
    assert resumed.queries >= queries
