"""Runs inside the sandbox: it calls the user's function for each item, and reports what came of it.

Importing json takes longer than starting Python, so this uses the C module beneath it.
"""

from __future__ import annotations

import _json
import builtins
import io
import posix
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any

FILE = "evaluator.py"
VARIABLES = ("inputs", "history", "metadata", "output", "reference_output", "reference_similarity", "tool_calls")
TAKES_ANY_KEYWORD = 0x08


class Decoding:
    strict, object_hook, object_pairs_hook = True, None, None
    parse_float, parse_int, parse_constant = float, int, float


scan = _json.make_scanner(Decoding)  # type: ignore[arg-type]
quote = _json.encode_basestring_ascii
read, write = posix.read, posix.write


def exchange(message: str) -> Any:
    write(2, f"\n{message}".encode())
    pieces = [read(0, 16384)]
    while not pieces[-1].endswith(b"\n"):
        pieces.append(read(0, 1 << 20))
    return scan(b"".join(pieces).decode(), 0)[0]


def encoded(value: object) -> str:
    if isinstance(value, str):
        return quote(value)
    import json

    return json.dumps(value)


def helper(name: str, parameters: list[str]) -> Callable[..., object]:
    def call(*values: object, **named: object) -> object:
        values += tuple(named[parameter] for parameter in parameters[len(values) :] if parameter in named)
        answer = exchange(f"?[{','.join(encoded(value) for value in (name, *values))}]")
        if "error" in answer:
            raise TypeError(answer["error"])
        return answer["value"]

    return call


def report(kind: str, text: str = "", rationale: str = "", line: int = 0) -> str:
    return f'={{"type":{quote(kind)},"text":{quote(text[:1000])},"rationale":{quote(rationale[:100000])},"line":{line}}}'


def described(value: Any) -> str:
    rationale = None
    if isinstance(value, (tuple, list)) and len(value) == 2 and (value[1] is None or isinstance(value[1], str)):
        value, rationale = value
    elif isinstance(value, dict) and "value" in value:
        value, rationale = value["value"], value.get("rationale", value.get("reason"))
    if value is None:
        kind, text = "=none", ""
    elif isinstance(value, bool):
        kind, text = "=boolean", str(value)
    elif hasattr(value, "__float__"):
        kind, text = "=number", repr(float(value)).removesuffix(".0")
    else:
        kind, text = type(value).__name__, repr(value)[:80]
    return report(kind, text, "" if rationale is None else str(rationale))


def failure(error: BaseException) -> str:
    line, step = 0, error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == FILE:
            line = step.tb_lineno
        step = step.tb_next
    if isinstance(error, MemoryError):
        return report("=memory", line=line)
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return report("=failed", f"{type(error).__name__}: {error.msg}", line=error.lineno or 0)
    return report("=failed", f"{type(error).__name__}: {error}".removesuffix(": "), line=line)


def loaded(code: CodeType) -> Any:
    scope = {"__name__": "evaluator"}
    exec(code, scope)
    return scope.get("evaluate")


def parameters(evaluate: Any) -> tuple[str, ...]:
    while hasattr(evaluate, "__wrapped__"):
        evaluate = evaluate.__wrapped__
    if not hasattr(evaluate, "__code__"):
        raise NameError("The code has no function called evaluate. Write def evaluate(output):")
    code = evaluate.__code__
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    optional = [*names[code.co_argcount - len(evaluate.__defaults__ or ()) : code.co_argcount], *(evaluate.__kwdefaults__ or ())]
    for name in names:
        if name not in VARIABLES and name not in optional:
            raise SyntaxError(f"{name} is not a variable. Choose from {', '.join(VARIABLES)}.", (FILE, code.co_firstlineno, 0, ""))
    return VARIABLES if code.co_flags & TAKES_ANY_KEYWORD else tuple(name for name in names if name in VARIABLES)


def serve() -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    sys.stdin, sys.stderr = io.StringIO(), sys.stdout
    # Dataclasses look their module up here.
    sys.modules["evaluator"] = type(sys)("evaluator")
    for name, *names_taken in (argument.split(", ") for argument in sys.argv[1:]):
        setattr(builtins, name, helper(name, names_taken))

    source = exchange("={}")
    try:
        code = compile(source, FILE, "exec", dont_inherit=True)
        names, message = parameters(loaded(code)), report("=none")
    except BaseException as error:
        message = failure(error)
    while True:
        item = exchange(message)
        try:
            message = described(loaded(code)(**{name: item[name] for name in names if name in item}))
        except BaseException as error:
            message = failure(error)


serve()
