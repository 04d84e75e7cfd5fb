import json
import re

ALLOW_FENCE = False


def parse(output: str) -> object:
    fenced = ALLOW_FENCE and re.fullmatch(r"(?si)```(?:json)?\s*\n(.*)```", output.strip())
    # int refuses NaN and Infinity, which JSON lacks.
    return json.loads(fenced[1] if fenced else output, parse_constant=int)


def evaluate(output: str) -> tuple[bool, str]:
    try:
        parse(output)
    except ValueError as error:
        return False, f"It is not JSON: {error}"
    return True, ""
