# Loads an agent's program and puts questions to it, one JSON line each way.
# The program shares this process and can subvert it, so nothing here is trusted or secret.
import itertools
import json
import os
import random
import sys
import types

FILE_NAME = "<program>"


class Invalid(Exception):
    """The program's result has the wrong shape."""


def listed(values, what, most):
    """Stops one past `most`, since a generator may never end."""
    try:
        iterator = iter(values)
    except TypeError:
        raise Invalid(f"{what} must be a list or a tuple, but is {values!r:.100}") from None
    return list(itertools.islice(iterator, most + 1))


def coordinate(value):
    """NumPy's integers, 2.0 and "2" are integers. Anything else is sent as text, to be refused."""
    try:
        if isinstance(value, str) or value == int(value):
            return int(value)
    except (TypeError, ValueError, OverflowError):
        pass
    return f"{value!r:.30}"


def ask_solve(solve, n):
    points = listed(solve(n), "the result of `solve`", 3**n)
    return [[coordinate(x) for x in listed(point, "a point", n)] for point in points]


def ask_priority(priority, item, bins):
    count = len(bins)
    result = priority(item, bins)
    if isinstance(result, (dict, set, frozenset)):
        raise Invalid(f"`priority` must return a list, not a {type(result).__name__}")
    ranks = listed(result, "the result of `priority`", count)
    if len(ranks) != count:
        amount = "few" if len(ranks) < count else "many"
        raise Invalid(f"`priority` returned too {amount} numbers for a list of {count} bins")
    for rank in ranks:
        for part in rank if isinstance(rank, tuple) else [rank]:
            is_nan = part != part  # noqa: PLR0124
            if not hasattr(part, "__float__") or is_nan:
                raise Invalid(f"`priority` returned {part!r:.100}, which is not a number")
    return max(range(count), key=ranks.__getitem__)


def load(source, entry_point):
    module = sys.modules["program"] = types.ModuleType("program")
    random.seed(0)
    exec(compile(source, FILE_NAME, "exec"), vars(module))  # noqa: S102
    function = vars(module).get(entry_point)
    if not callable(function):
        raise Invalid(f"the program defines no function `{entry_point}`")
    return function


def explain(error, source):
    """The exception, after the last few of the program's lines that led to it."""
    import traceback

    lines = source.split("\n")
    places = [
        f"line {number}, in {frame.f_code.co_name}: {lines[number - 1].strip():.200}\n"
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == FILE_NAME and 0 < (number or 0) <= len(lines)
    ]
    message = "".join(traceback.format_exception_only(type(error), error))
    return "".join(places[-4:]) + message[:1000].strip()


def private_pipes():
    """Leaves the program an empty stdin, and a stdout that goes where stderr does."""
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    empty, writer = os.pipe()
    os.dup2(empty, 0)
    os.close(empty)
    os.close(writer)
    os.dup2(2, 1)
    return questions, answers


def serve():
    sys.path[:] = [entry for entry in sys.path if entry] + sys.argv[1:]
    del sys.argv[1:]
    questions, answers = private_pipes()

    def send(reply):
        # Half of a surrogate pair, which Python allows in a string, becomes a question mark.
        answers.write(json.dumps(reply, ensure_ascii=False).encode("utf-8", "replace") + b"\n")
        answers.flush()

    send({"answer": None})
    task = json.loads(questions.readline())
    ask = {"solve": ask_solve, "priority": ask_priority}[task["entry_point"]]
    try:
        function = load(**task)
        send({"answer": None})
        for line in questions:
            send({"answer": ask(function, **json.loads(line))})
    except MemoryError:
        os.write(answers.fileno(), b'"out_of_memory"\n')
    except Invalid as error:
        send({"invalid": str(error)})
    except BaseException as error:  # noqa: BLE001
        send({"raised": explain(error, task["source"])})


serve()
