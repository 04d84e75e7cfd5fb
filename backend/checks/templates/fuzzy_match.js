const IGNORE_CASE = true;
const SEPARATOR = "";
const AT_LEAST = 0.8;

if (AT_LEAST < 0 || AT_LEAST > 1) throw new RangeError("The least similarity is from 0 to 1, such as 0.8.");

function plain(text) {
  const tidy = text.normalize("NFC").trim().replace(/\s+/g, " ").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  return IGNORE_CASE ? tidy.toLowerCase() : tidy;
}

function evaluate({ output, reference_output }) {
  const reference = reference_output ?? "";
  const parts = SEPARATOR ? reference.split(SEPARATOR) : [reference];
  const answers = parts.map(plain).filter(Boolean);
  if (answers.length === 0) return [null, "The item has no reference."];
  const best = Math.max(...answers.map((answer) => similarity(plain(output), answer)));
  return [best >= AT_LEAST, `Its similarity to the reference is ${Math.floor(100 * best) / 100}.`];
}
