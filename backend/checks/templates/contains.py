import re
import unicodedata

PHRASES = ["as an AI", "I cannot help"]
WANTED = "none"
WHOLE_WORDS = True
IGNORE_CASE = True


def plain(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split()).translate(str.maketrans("‘’“”", "''\"\""))
    return text.lower() if IGNORE_CASE else text


def has(text: str, phrase: str) -> bool:
    if WHOLE_WORDS:
        # Marking each word and number keeps "5" from being found in "150". Scripts without spaces get no marks.
        text, phrase = (re.sub("[0-9]+(?:[.,][0-9]+)*|[A-Za-zÀ-ɏͰ-ۿ]+", "‹\\g<0>›", part) for part in (text, phrase))
    return phrase in text


def evaluate(output: str) -> tuple[bool, str]:
    found = [phrase for phrase in PHRASES if has(plain(output), plain(phrase))]
    missing = [phrase for phrase in PHRASES if phrase not in found]
    passes = {"all": not missing, "any": bool(found), "none": not found}[WANTED]
    if passes:
        return True, ""
    if WANTED == "none":
        return False, "It contains: " + ", ".join(found)
    return False, "It lacks: " + ", ".join(missing)
