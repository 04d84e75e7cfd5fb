const PHRASES = ["as an AI", "I cannot help"];
const WANTED = "none";
const WHOLE_WORDS = true;
const IGNORE_CASE = true;

function plain(text) {
  const tidy = text.normalize("NFC").trim().replace(/\s+/g, " ").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  return IGNORE_CASE ? tidy.toLowerCase() : tidy;
}

function has(text, phrase) {
  // Marking each word and number keeps "5" from being found in "150". Scripts without spaces get no marks.
  const marked = (part) => part.replace(/[0-9]+(?:[.,][0-9]+)*|[A-Za-zÀ-ɏͰ-ۿ]+/g, "‹$&›");
  return WHOLE_WORDS ? marked(text).includes(marked(phrase)) : text.includes(phrase);
}

function evaluate({ output }) {
  const found = PHRASES.filter((phrase) => has(plain(output), plain(phrase)));
  const missing = PHRASES.filter((phrase) => !found.includes(phrase));
  const passes = { all: !missing.length, any: found.length > 0, none: !found.length }[WANTED];
  if (passes) return [true, ""];
  if (WANTED === "none") return [false, `It contains: ${found.join(", ")}`];
  return [false, `It lacks: ${missing.join(", ")}`];
}
