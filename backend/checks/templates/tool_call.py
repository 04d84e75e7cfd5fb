import json

TOOL = "search"
ARGUMENTS: dict = {}
ENTRY = ""


def holds(given: object, wanted: object) -> bool:
    """An object may have more members than are wanted. All else must be equal."""
    if isinstance(wanted, dict):
        return isinstance(given, dict) and all(k in given and holds(given[k], v) for k, v in wanted.items())
    if isinstance(wanted, list):
        return isinstance(given, list) and len(given) == len(wanted) and all(map(holds, given, wanted))
    return given == wanted and isinstance(given, bool) == isinstance(wanted, bool)


def evaluate(tool_calls: list[dict], metadata: dict) -> tuple[bool | None, str]:
    wanted = metadata.get(ENTRY) if ENTRY else {"name": TOOL, "arguments": ARGUMENTS}
    if not wanted:
        return None, f"The metadata has no {ENTRY}."
    if isinstance(wanted, str):
        wanted = json.loads(wanted) if wanted.startswith("{") else {"name": wanted}
    name = wanted["name"]
    calls = [call for call in tool_calls if call["name"] == name]
    if not calls:
        return False, f"It did not call {name}."
    if any(holds(call["arguments"], wanted.get("arguments", {})) for call in calls):
        return True, ""
    return False, f"It called {name} with other arguments."
