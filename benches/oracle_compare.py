#!/usr/bin/env python3
"""Asks this server and oracle-mcp the same seeded questions, and fails on any difference.

Results are compared whole, types included, but for fingerprints, versions and prose.
"""

import argparse
import json
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from client import Json
from oracle_client import Oracle, both, write
from oracle_measures import Generator
from timing import heading, row

OWN = {"oracle_version", "entrada_sha256", "huella_proyecto"}
PROSE = {"advertencias", "alcance_derivado", "motivo"}
LABELS = {
    "verde": "verde_correcto",
    "rojo": "falso_verde",
    "sin_evidencia": "falso_verde\n    espera: sin_evidencia",
}


def comparable(result: object) -> object:
    if isinstance(result, dict):
        return {name: comparable(part) for name, part in result.items() if name not in OWN | PROSE}
    return list(map(comparable, result)) if isinstance(result, list) else result


class Comparison:
    def __init__(self, servers: tuple[Oracle, Oracle], tally: Counter[tuple[str, str, bool]]):
        self.servers, self.tally = servers, tally

    def ask(self, tool: str, kind: str, **arguments: object) -> Json | str:
        """The peer's answer. Its field `kind` says which line of the summary counts it."""
        ours, theirs = (server.ask(f"oracle_{tool}", arguments) for server in self.servers)
        one, other = (json.dumps(comparable(it), sort_keys=True) for it in (ours, theirs))
        outcome = theirs if isinstance(theirs, str) else str(theirs[kind])
        self.tally[tool, outcome, one == other] += 1
        if one != other:
            print(
                json.dumps(arguments), f"ours: {one}", f"peer: {other}", sep="\n", file=sys.stderr
            )
        return theirs

    def state(self, measure: Json, evidence: Json) -> str | None:
        """It only labels a case. A wrong label would be a discordance on the peer alone."""
        answer = self.servers[0].ask("oracle_evaluate", {"medida": measure, "evidencia": evidence})
        return None if isinstance(answer, str) else str(answer["estado"])

    def cases(self, measure: Json, generator: Generator) -> list[Json]:
        """A few of each state that turns up, and now and then one that is labelled at random."""
        cases: list[Json] = []
        each = generator.rng.choice([1, 2, 4])
        for _ in range(12):
            world = generator.evidence()
            guess = generator.rng.choice(list(LABELS))
            state = guess if generator.chance(0.01) else self.state(measure, world)
            if state and sum(case["espera"] == state for case in cases) < each:
                cases.append({"id": f"{len(cases):03}-c", "espera": state, "evidencia": world})
        return cases


def as_text(text: str) -> Json:
    return {"texto": text, "formato": "oracle"}


def case_file(case_id: str, measure_id: str, case: Json) -> str:
    tables = ""
    for name, rows in case["evidencia"].items():
        tables += f"        {name}: {', '.join(rows[0]) if rows else ''}".rstrip() + "\n"
        for cells in rows:
            tables += " " * 12 + json.dumps(list(cells.values()), ensure_ascii=False)[1:-1] + "\n"
    return (
        f'caso {case_id}:\n    fecha: "2026-01-01"\n    origen:\n        repo: "r"\n'
        f'    titulo: "t"\n    etiqueta: {LABELS[case["espera"]]}\n    sintoma:\n        s\n'
        f"    como_se_detecto: mutacion\n    medida: {measure_id}\n    evidencia:\n{tables}"
        "    leccion:\n        l\n"
    )


def on_a_project(comparison: Comparison, project: Path, rng: random.Random) -> None:
    """Fills the project with measures, shadows and cases, and asks about all of it."""
    generator, ids = Generator(rng, 0), [f"made.m{number}" for number in range(4)]
    files, shadows = {}, {}
    for number, measure_id in enumerate(ids):
        text = files[f"catalogos/{measure_id}.oracle"] = generator.measure(measure_id)
        for case in comparison.cases(as_text(text), generator) if generator.chance(0.8) else []:
            case_id = f"{case['id']}{number}"
            files[f"corpus/{case_id}.caso"] = case_file(case_id, measure_id, case)
        if generator.chance(0.7):
            bound = {"cota": rng.randrange(4)} if generator.chance(0.6) else {}
            shadows[measure_id] = {"desde": "2026-01-01", "porque": "p", **bound}
    files["oracle.json"] = json.dumps({"esquema": "oracle.proyecto/v1", "sombra": shadows})
    write(project, files)
    comparison.ask("effective_catalog", "detalle")
    comparison.ask("effective_catalog", "detalle", ids=rng.sample(ids, 3))
    generator.mischief = 0.02
    for measure_id in ids:
        comparison.ask("challenge", "conclusion", medida={"id": measure_id})
        comparison.ask("judge", "ok", evidencia=generator.evidence())
        comparison.ask("judge", "ok", evidencia=generator.evidence(), ids=rng.sample(ids, 2))
    for name in files:
        (project / name).unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("peer", type=Path, help="the oracle-mcp program")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--measures", type=int, default=1000)
    parser.add_argument("--challenges", type=int, default=300)
    parser.add_argument("--projects", type=int, default=25)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    tally: Counter[tuple[str, str, bool]] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder)
        (project / "catalogos").mkdir()
        with both(options.binary, options.peer, project) as servers:
            comparison = Comparison(servers, tally)
            for _ in range(options.measures):
                generator = Generator(rng, rng.choice([0, 0, 0.01, 0.05]))
                measure = as_text(generator.measure("made.up"))
                comparison.ask("evaluate", "estado", medida=measure, evidencia=generator.evidence())
            for _ in range(options.challenges):
                generator = Generator(rng, rng.choice([0, 0, 0.01]))
                measure = as_text(generator.measure("made.up"))
                cases = comparison.cases(measure, generator)
                comparison.ask("challenge", "conclusion", medida=measure, casos=cases)
            for _ in range(options.projects):
                on_a_project(comparison, project, rng)
    heading("Tool", "The peer's answer", "Same", "Different")
    for tool, outcome in sorted({key[:2] for key in tally}):
        row(tool, outcome, tally[tool, outcome, True], tally[tool, outcome, False])
    sys.exit(0 if all(is_same for _, _, is_same in tally) else 1)


if __name__ == "__main__":
    main()
