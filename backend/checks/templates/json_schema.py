import json
import re

SCHEMA = {"type": "object", "required": ["answer"]}
ALLOW_FENCE = False

# A faulty schema fails here, before any item.
schema_errors(None, SCHEMA)


def parse(output: str) -> object:
    fenced = ALLOW_FENCE and re.fullmatch(r"(?si)```(?:json)?\s*\n(.*)```", output.strip())
    # int refuses NaN and Infinity, which JSON lacks.
    return json.loads(fenced[1] if fenced else output, parse_constant=int)


def evaluate(output: str) -> tuple[bool, str]:
    try:
        value = parse(output)
    except ValueError as error:
        return False, f"It is not JSON: {error}"
    errors = schema_errors(value, SCHEMA)
    return not errors, "\n".join(errors)
