import re
import unicodedata

WHOLE_WORDS = True
IGNORE_CASE = True
SEPARATOR = ""


def plain(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split()).translate(str.maketrans("‘’“”", "''\"\""))
    return text.lower() if IGNORE_CASE else text


def has(text: str, phrase: str) -> bool:
    if WHOLE_WORDS:
        # Marking each word and number keeps "5" from being found in "150". Scripts without spaces get no marks.
        text, phrase = (re.sub("[0-9]+(?:[.,][0-9]+)*|[A-Za-zÀ-ɏͰ-ۿ]+", "‹\\g<0>›", part) for part in (text, phrase))
    return phrase in text


def evaluate(output: str, reference_output: str | None) -> tuple[bool | None, str]:
    reference = reference_output or ""
    parts = reference.split(SEPARATOR) if SEPARATOR else [reference]
    answers = [plain(part) for part in parts if part.strip()]
    if not answers:
        return None, "The item has no reference."
    if any(has(plain(output), answer) for answer in answers):
        return True, ""
    return False, "It does not contain the reference."
