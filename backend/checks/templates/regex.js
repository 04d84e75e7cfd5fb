const PATTERN = "\\d{4}-\\d{2}-\\d{2}";
const MUST_MATCH = true;
const IGNORE_CASE = false;

// Classes such as \p{L} need the u flag, which refuses everyday escapes such as \-.
const pattern = new RegExp(PATTERN, (IGNORE_CASE ? "i" : "") + (/\\[pPu]\{/.test(PATTERN) ? "u" : ""));

function evaluate({ output }) {
  const match = pattern.exec(output.trim());
  if (match) return [MUST_MATCH, `It matches: ${match[0]}`];
  return [!MUST_MATCH, "Nothing matches."];
}
