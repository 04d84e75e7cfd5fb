def evaluate(history: list[dict]) -> float:
    # The output is a turn too.
    return 1 + sum(turn["role"].lower() == "assistant" for turn in history)
