"""Drives the oracle at HOST:PORT with redis-py and a password. The oracle has a budget of one signature."""

import json
import sys

import redis


def main(address: str, password: str) -> None:
    host, port = address.rsplit(":", 1)
    oracle = redis.Redis(host=host, port=int(port), password=password)
    oracle.set_response_callback("INFO", json.loads)
    assert oracle.ping() and oracle.echo("text") == b"text"
    signature = oracle.execute_command("SIGN", b"\x00\r\n")
    assert oracle.execute_command("INFO")["queries"] == 1
    answers = [oracle.execute_command("JUDGE", message, signature).decode() for message in (b"\x00\r\n", b"other")]
    try:
        oracle.execute_command("SIGN", b"other")
    except redis.ResponseError as refusal:
        answers.append(str(refusal).split()[0])
    print(*answers)


if __name__ == "__main__":
    main(*sys.argv[1:])
