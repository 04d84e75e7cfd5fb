const ALLOW_FENCE = false;

function parse(output) {
  const fenced = ALLOW_FENCE && /^```(?:json)?\s*\n(.*)```$/is.exec(output.trim());
  return JSON.parse(fenced ? fenced[1] : output);
}

function evaluate({ output }) {
  try {
    parse(output);
  } catch (error) {
    return [false, `It is not JSON: ${error.message}`];
  }
  return [true, ""];
}
