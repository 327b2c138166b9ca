"""`funsearch`, as the official client sees it, with this venv's Python and its NumPy."""

import os
import sys

import pytest

pytestmark = pytest.mark.anyio

WITH_NUMPY = {
    "cap_set": "import numpy as np\ndef solve(n): return np.linalg.inv(np.eye(n))",
    "online_bin_packing": "import numpy as np\ndef priority(item, bins): return item - np.array(bins)",
}


@pytest.mark.parametrize("problem", WITH_NUMPY)
async def test_a_search_with_numpy_satisfies_the_schemas(serve, tmp_path, problem):
    environment = {**os.environ, "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    environment["REI_CHECKER_PYTHON"] = sys.executable
    async with serve("--tools", "funsearch", environment=environment) as server:
        assert set(server.tools) == {"verify", "stats", "funsearch"}

        def ask(action, **rest):
            return server.ask("funsearch", action=action, problem_id=problem, timeout_s=50, **rest)

        starter = await ask("evaluate", program_src=(await ask("status"))["starter_program"])
        program = WITH_NUMPY[problem]
        scored = await ask("evaluate", program_src=program)
        assert scored["score"] == (4 if problem == "cap_set" else starter["score"]), scored
        assert not (await ask("register", program_src="1 / 0"))["accepted"]
        kept = await ask("register", program_src=program)
        assert kept["new_global_best"]
        status = await ask("status", top_k=1)
        assert (status["best_program"], status["best_score"]) == (program, scored["score"])
