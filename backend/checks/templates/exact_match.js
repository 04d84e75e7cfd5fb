const IGNORE_CASE = true;
const SEPARATOR = "";

function plain(text) {
  const tidy = text.normalize("NFC").trim().replace(/\s+/g, " ").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  return IGNORE_CASE ? tidy.toLowerCase() : tidy;
}

function evaluate({ output, reference_output }) {
  const reference = reference_output ?? "";
  const parts = SEPARATOR ? reference.split(SEPARATOR) : [reference];
  const answers = parts.map(plain).filter(Boolean);
  if (answers.length === 0) return [null, "The item has no reference."];
  if (answers.includes(plain(output))) return [true, ""];
  return [false, "It differs from the reference."];
}
