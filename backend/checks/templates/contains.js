const PHRASES = ["as an AI", "I cannot help"];
const WANTED = "none";
const IGNORE_CASE = true;

function plain(text) {
  const tidy = text.normalize("NFC").trim().replace(/\s+/g, " ");
  return IGNORE_CASE ? tidy.toLowerCase() : tidy;
}

function evaluate({ output }) {
  const found = PHRASES.filter((phrase) => plain(output).includes(plain(phrase)));
  const missing = PHRASES.filter((phrase) => !found.includes(phrase));
  const passes = { all: !missing.length, any: found.length > 0, none: !found.length }[WANTED];
  if (passes) return [true, ""];
  if (WANTED === "none") return [false, `It contains: ${found.join(", ")}`];
  return [false, `It lacks: ${missing.join(", ")}`];
}
