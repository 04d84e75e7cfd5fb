def evaluate(history: list[dict]) -> float:
    own = [turn for turn in history if turn["role"].lower() in ("assistant", "model", "ai", "bot", "agent")]
    # The output is a reply too, and calling a tool is not.
    return 1 + sum(not turn.get("tool_calls") for turn in own)
