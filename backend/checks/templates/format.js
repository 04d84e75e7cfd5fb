const ALLOW_HEADINGS = false;
const ALLOW_LISTS = true;
const ALLOW_TABLES = false;
const ALLOW_CODE = false;
const ALLOW_LINKS = true;

const parts = [
  [ALLOW_HEADINGS, "a heading", /^#{1,6} /m],
  [ALLOW_LISTS, "a list", /^[ \t]*([-*+•]|[0-9]{1,2}[.)]) /m],
  [ALLOW_TABLES, "a table", /^[ |:-]*\|[ :]*-[ |:-]*$/m],
  [ALLOW_CODE, "a code block", /^[ \t]*```/m],
  [ALLOW_LINKS, "a link", /https?:\/\//],
];

function evaluate({ output }) {
  const prose = output.replace(/```.*?(```|$)/gs, "```");
  const found = parts.filter(([allowed, , pattern]) => !allowed && pattern.test(prose)).map(([, name]) => name);
  return [found.length === 0, found.length ? `It has ${found.join(", ")}.` : ""];
}
