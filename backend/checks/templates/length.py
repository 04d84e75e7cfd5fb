UNIT = "words"
AT_LEAST = 1
AT_MOST = 150

if AT_LEAST > AT_MOST:
    raise ValueError(f"No output is at least {AT_LEAST} and at most {AT_MOST} long.")


def evaluate(output: str) -> tuple[bool, str]:
    length = {
        "characters": len(output),
        "words": len(output.split()),
        "lines": sum(1 for line in output.split("\n") if line.strip()),
    }[UNIT]
    return AT_LEAST <= length <= AT_MOST, f"Length in {UNIT}: {length}."
