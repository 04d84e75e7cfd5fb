from typing import Any

ENTRY = "total_tokens"


def evaluate(metadata: dict) -> tuple[float | None, str]:
    value: Any = metadata
    for name in [ENTRY] if ENTRY in metadata else ENTRY.split("."):
        value = value.get(name) if isinstance(value, dict) else None
    if value is None or value == "":
        return None, f"The metadata has no {ENTRY}."
    return float(value), ""
