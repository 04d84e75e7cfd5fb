import unicodedata

IGNORE_CASE = True
SEPARATOR = ""


def plain(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split()).translate(str.maketrans("‘’“”", "''\"\""))
    return text.lower() if IGNORE_CASE else text


def evaluate(output: str, reference_output: str | None) -> tuple[float | None, str]:
    reference = reference_output or ""
    parts = reference.split(SEPARATOR) if SEPARATOR else [reference]
    answers = [plain(part) for part in parts if part.strip()]
    if not answers:
        return None, "The item has no reference."
    return max(similarity(plain(output), answer) for answer in answers), ""
