"""Turns whatever an application holds into JSON."""

import dataclasses
import json
import math
from collections import deque
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from enum import Enum
from typing import Any

DEEPEST = 64


def encode(members: Mapping[str, object]) -> bytes:
    """Writes an object, without the members that have no value."""
    present = {name: value for name, value in plain(members).items() if value is not None}
    return as_text(present).encode(errors="replace")


def as_text(value: object) -> str:
    """Leaves a text as it is, and writes other plain data as JSON."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def plain(value: Any, parents: tuple[int, ...] = ()) -> Any:
    """Copies a value into JSON's types. What has no such form becomes text."""
    if isinstance(value, (float, Decimal)):
        return float(value) if math.isfinite(value) else None
    if value is None or isinstance(value, (str, int)):
        return value
    if id(value) in parents or len(parents) > DEEPEST:
        return "[circular or too deep]"
    parents += (id(value),)
    try:
        if isinstance(value, Mapping):
            return {as_text(plain(k, parents)): plain(v, parents) for k, v in list(value.items())}
        if isinstance(value, (list, tuple, set, frozenset, deque)):
            return [plain(member, parents) for member in list(value)]
        return plain(_simpler(value), parents)
    except Exception:
        return f"[{type(value).__name__}]"


def _simpler(value: Any) -> object:
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, (bytes, bytearray)):
        return f"[{len(value)} bytes]"
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    # Pydantic's models, which most model SDKs return, and NumPy's values.
    for method in ("model_dump", "tolist"):
        if hasattr(type(value), method):
            return getattr(value, method)()
    return str(value)
