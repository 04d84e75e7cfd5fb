import unicodedata

PHRASES = ["as an AI", "I cannot help"]
WANTED = "none"
IGNORE_CASE = True


def plain(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text.lower() if IGNORE_CASE else text


def evaluate(output: str) -> tuple[bool, str]:
    found = [phrase for phrase in PHRASES if plain(phrase) in plain(output)]
    missing = [phrase for phrase in PHRASES if phrase not in found]
    passes = {"all": not missing, "any": bool(found), "none": not found}[WANTED]
    if passes:
        return True, ""
    if WANTED == "none":
        return False, "It contains: " + ", ".join(found)
    return False, "It lacks: " + ", ".join(missing)
