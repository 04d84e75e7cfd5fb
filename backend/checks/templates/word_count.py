def evaluate(output: str) -> float:
    return len(output.split())
