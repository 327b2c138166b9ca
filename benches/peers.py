"""The same claims through stock Lean, the community REPL and the bare kernel."""

import json
import os
import subprocess
from pathlib import Path

from client import Json, mebibytes
from timing import Timing, each
from workloads import Claim

WARM_UP = 5


def stock_lean(sysroot: Path, claims: list[Claim]) -> Timing:
    peaks: list[float] = []

    def check(claim: Claim) -> None:
        process = subprocess.Popen([sysroot / "bin/lean", "--stdin"], stdin=subprocess.PIPE)
        assert process.stdin
        process.stdin.write(claim.example.encode())
        process.stdin.close()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        assert process.returncode == 0, claim
        peaks.append(usage.ru_maxrss / 1024)

    return Timing(each(claims, check), max(peaks))


def repl(binary: Path, sysroot: Path, claims: list[Claim], *, knows_sysroot: bool) -> Timing:
    """Unless it is told the sysroot, as by `lake env`, it runs `lean` for it at each command."""
    environment = {"PATH": str(sysroot / "bin")}
    if knows_sysroot:
        environment["LEAN_SYSROOT"] = str(sysroot)
    pipe = subprocess.PIPE
    with subprocess.Popen([binary], stdin=pipe, stdout=pipe, env=environment) as process:

        def ask(command: Json) -> None:
            assert process.stdin and process.stdout
            process.stdin.write(json.dumps(command).encode() + b"\n\n")
            process.stdin.flush()
            reply = json.loads(b"".join(iter(process.stdout.readline, b"\n")))
            assert "env" in reply and not reply.get("messages"), reply

        ask({"cmd": "example : True := trivial"})
        latencies = each(claims, lambda claim: ask({"cmd": claim.example, "env": 0}))
        return Timing(latencies[WARM_UP:], mebibytes(process.pid, "VmHWM"))


def kernel(sysroot: Path, claims: list[Claim]) -> Timing:
    command = [sysroot / "bin/lean", Path("--run"), Path(__file__).with_name("Kernel.lean")]
    statements = "\n".join(claim.statement for claim in claims).encode()
    nanoseconds = subprocess.check_output(command, input=statements).split()
    return Timing([int(figure) / 1e6 for figure in nanoseconds[WARM_UP:]])
