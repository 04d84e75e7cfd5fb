import re

PATTERN = "\\d{4}-\\d{2}-\\d{2}"
MUST_MATCH = True
IGNORE_CASE = False

pattern = re.compile(PATTERN, re.IGNORECASE if IGNORE_CASE else 0)


def evaluate(output: str) -> tuple[bool, str]:
    match = pattern.search(output.strip())
    if match:
        return MUST_MATCH, "It matches: " + match[0]
    return not MUST_MATCH, "Nothing matches."
