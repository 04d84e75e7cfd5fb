const TOOL = "search";
const ARGUMENTS = {};
const ENTRY = "";

// An object may have more members than are wanted. All else must be equal.
function holds(given, wanted) {
  if (typeof wanted !== "object" || wanted === null) return given === wanted;
  if (typeof given !== "object" || given === null || Array.isArray(given) !== Array.isArray(wanted)) return false;
  if (Array.isArray(wanted) && given.length !== wanted.length) return false;
  return Object.entries(wanted).every(([key, value]) => holds(given[key], value));
}

function evaluate({ tool_calls, metadata }) {
  let wanted = ENTRY ? metadata[ENTRY] : { name: TOOL, arguments: ARGUMENTS };
  if (!wanted) return [null, `The metadata has no ${ENTRY}.`];
  if (typeof wanted === "string") wanted = wanted.startsWith("{") ? JSON.parse(wanted) : { name: wanted };
  if (!wanted.name) throw new Error(`${ENTRY} has no name.`);
  const calls = tool_calls.filter((call) => call.name === wanted.name);
  if (calls.length === 0) return [false, `It did not call ${wanted.name}.`];
  if (calls.some((call) => holds(call.arguments, wanted.arguments ?? {}))) return [true, ""];
  return [false, `It called ${wanted.name} with other arguments.`];
}
