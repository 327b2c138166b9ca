"""This server or oracle-mcp on an Oracle project, behind one interface."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from client import Json, Session


class Oracle(Session, AbstractContextManager["Oracle"]):
    def ask(self, tool: str, arguments: Json) -> Json | str:
        """The result, or the code of the error."""
        result = self.exchange(self.encode(tool, arguments))
        text: str = result["content"][0]["text"]
        return text.split()[0] if result.get("isError") else json.loads(text)


@contextmanager
def both(binary: Path, peer: Path, project: Path, *flags: str) -> Iterator[tuple[Oracle, Oracle]]:
    """Ours, and the peer."""
    ours = [str(binary), "mcp", "--tools", "oracle", "--ledger", "/dev/null", *flags]
    pinned = ["--proyecto", str(project)]
    with Oracle([*ours, *pinned]) as one, Oracle([str(peer), *pinned]) as other:
        yield one, other


def write(project: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text)
