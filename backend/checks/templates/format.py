import re

ALLOW_HEADINGS = False
ALLOW_LISTS = True
ALLOW_TABLES = False
ALLOW_CODE = False
ALLOW_LINKS = True

parts = [
    (ALLOW_HEADINGS, "a heading", r"^#{1,6} "),
    (ALLOW_LISTS, "a list", r"^[ \t]*([-*+•]|[0-9]{1,2}[.)]) "),
    (ALLOW_TABLES, "a table", r"^[ |:-]*\|[ :]*-[ |:-]*\r?$"),
    (ALLOW_CODE, "a code block", r"^[ \t]*```"),
    (ALLOW_LINKS, "a link", r"https?://"),
]


def evaluate(output: str) -> tuple[bool, str]:
    prose = re.sub(r"(?s)```.*?(```|$)", "```", output)
    found = [name for allowed, name, pattern in parts if not allowed and re.search(pattern, prose, re.MULTILINE)]
    return not found, f"It has {', '.join(found)}." if found else ""
