def evaluate(reference_similarity: float | None) -> tuple[float | None, str]:
    if reference_similarity is None:
        return None, "The item has no reference."
    return reference_similarity, ""
