const WHOLE_WORDS = true;
const IGNORE_CASE = true;
const SEPARATOR = "";

function plain(text) {
  const tidy = text.normalize("NFC").trim().replace(/\s+/g, " ").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  return IGNORE_CASE ? tidy.toLowerCase() : tidy;
}

function has(text, phrase) {
  // Marking each word and number keeps "5" from being found in "150". Scripts without spaces get no marks.
  const marked = (part) => part.replace(/[0-9]+(?:[.,][0-9]+)*|[A-Za-zÀ-ɏͰ-ۿ]+/g, "‹$&›");
  return WHOLE_WORDS ? marked(text).includes(marked(phrase)) : text.includes(phrase);
}

function evaluate({ output, reference_output }) {
  const reference = reference_output ?? "";
  const parts = SEPARATOR ? reference.split(SEPARATOR) : [reference];
  const answers = parts.map(plain).filter(Boolean);
  if (answers.length === 0) return [null, "The item has no reference."];
  if (answers.some((answer) => has(plain(output), answer))) return [true, ""];
  return [false, "It does not contain the reference."];
}
