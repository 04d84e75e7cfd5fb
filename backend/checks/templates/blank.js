function evaluate({ output }) {
  // Return the value, alone or with a rationale. null abstains.
  if (!output.trim()) return [false, "The output is empty."];
  return [true, ""];
}
