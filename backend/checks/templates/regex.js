const PATTERN = "\\d{4}-\\d{2}-\\d{2}";
const MUST_MATCH = true;
const IGNORE_CASE = false;

const pattern = new RegExp(PATTERN, IGNORE_CASE ? "ui" : "u");

function evaluate({ output }) {
  const match = pattern.exec(output);
  if (match) return [MUST_MATCH, `It matches: ${match[0]}`];
  return [!MUST_MATCH, "Nothing matches."];
}
