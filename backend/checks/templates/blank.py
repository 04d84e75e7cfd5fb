def evaluate(output: str, inputs: dict) -> tuple[bool | None, str]:
    # Return the value, alone or with a rationale. None abstains.
    if not output.strip():
        return False, "The output is empty."
    return True, ""
