import unicodedata

IGNORE_CASE = True
SEPARATOR = ""
AT_LEAST = 0.8

if not 0 <= AT_LEAST <= 1:
    raise ValueError("The least similarity is from 0 to 1, such as 0.8.")


def plain(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split()).translate(str.maketrans("‘’“”", "''\"\""))
    return text.lower() if IGNORE_CASE else text


def evaluate(output: str, reference_output: str | None) -> tuple[bool | None, str]:
    reference = reference_output or ""
    parts = reference.split(SEPARATOR) if SEPARATOR else [reference]
    answers = [plain(part) for part in parts if part.strip()]
    if not answers:
        return None, "The item has no reference."
    best = max(similarity(plain(output), answer) for answer in answers)
    return best >= AT_LEAST, f"Its similarity to the reference is {int(100 * best) / 100:g}."
