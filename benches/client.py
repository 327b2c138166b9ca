"""A bare MCP client, so that the figures are the server's and not a client library's."""

import contextlib
import json
import os
import signal
import subprocess
import time
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def status(pid: int) -> dict[str, str]:
    """The fields of a process's status; none once it is gone."""
    with contextlib.suppress(OSError):
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
        return {name: value.strip() for name, value in (line.split(":", 1) for line in lines)}
    return {}


def mebibytes(pid: int, field: str) -> float:
    return int(status(pid).get(field, "0 kB").split()[0]) / 1024


def processor_ms(pid: int) -> float:
    """User and system time so far, over all its threads, to the clock's tick."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def children(parent: int) -> list[int]:
    pids = (int(name) for name in os.listdir("/proc") if name.isdigit())
    return [pid for pid in pids if status(pid).get("PPid") == str(parent)]


class Session:
    """Any server over standard input and output."""

    def __init__(self, command: list[str]) -> None:
        start = time.perf_counter()
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self._input, self._output, self._last_id = self.process.stdin, self.process.stdout, 0
        client = {"name": "bench", "version": "1"}
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
        self._write({"id": 0, "method": "initialize", "params": hello})
        self._output.readline()
        self.handshake_ms = (time.perf_counter() - start) * 1000
        self._write({"method": "notifications/initialized"})

    def __exit__(self, *_: object) -> None:
        self._input.close()
        self.process.wait()

    def _write(self, message: Json) -> None:
        self._input.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self._input.flush()

    def send(self, tool: str, arguments: Json) -> int:
        self._last_id += 1
        call = {"name": tool, "arguments": arguments}
        self._write({"id": self._last_id, "method": "tools/call", "params": call})
        return self._last_id

    def receive(self) -> tuple[int, Json]:
        reply = json.loads(self._output.readline())
        return reply["id"], reply["result"]["structuredContent"]

    def call(self, tool: str, arguments: Json) -> Json:
        self.send(tool, arguments)
        return self.receive()[1]

    def encode(self, tool: str, arguments: Json) -> bytes:
        """A call for `exchange`, so that a long one can be timed without its encoding."""
        call = {"name": tool, "arguments": arguments}
        message = {"jsonrpc": "2.0", "id": "encoded", "method": "tools/call", "params": call}
        return json.dumps(message, separators=(",", ":")).encode() + b"\n"

    def exchange(self, call: bytes) -> Json:
        self._input.write(call)
        self._input.flush()
        result: Json = json.loads(self._output.readline())["result"]
        return result


class Server(Session, contextlib.AbstractContextManager["Server"]):
    """`rei-checker mcp` with its ledger and sandbox on."""

    def __init__(self, binary: Path, ledger: Path, *flags: str) -> None:
        super().__init__([str(binary), "mcp", "--require-sandbox", "--ledger", str(ledger), *flags])

    def _owns(self, pid: int) -> bool:
        return status(pid).get("PPid") == str(self.process.pid)

    def workers(self) -> list[int]:
        return children(self.process.pid)

    def kill_worker(self, pid: int) -> bool:
        """Through a handle, so that a reused id can never name another process."""
        with contextlib.suppress(ProcessLookupError), open(os.pidfd_open(pid)) as handle:
            if self._owns(pid):
                signal.pidfd_send_signal(handle.fileno(), signal.SIGKILL)
                return True
        return False
