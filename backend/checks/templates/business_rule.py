import re


def evaluate(output: str, tool_calls: list[dict]) -> tuple[bool | None, str]:
    """A refund of more than $100 needs approval."""
    amounts = [float(text.replace(",", "")) for text in re.findall(r"\$([0-9][0-9,]*\.?[0-9]*)", output)]
    if "refund" not in output.lower() or not amounts:
        return None, "It names no refund, so the rule does not apply."
    approved = any(call["name"] == "request_approval" for call in tool_calls)
    if max(amounts) > 100 and not approved:
        return False, "It offers more than $100 without approval."
    return True, ""
