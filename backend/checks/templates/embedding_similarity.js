function evaluate({ reference_similarity }) {
  if (reference_similarity === null) return [null, "The item has no reference."];
  return [reference_similarity, ""];
}
