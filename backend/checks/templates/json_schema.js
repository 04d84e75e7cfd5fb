const SCHEMA = { "type": "object", "required": ["answer"] };
const ALLOW_FENCE = false;

// A faulty schema fails here, before any item.
schema_errors(null, SCHEMA);

function parse(output) {
  const fenced = ALLOW_FENCE && /^```(?:json)?\s*\n(.*)```$/is.exec(output.trim());
  return JSON.parse(fenced ? fenced[1] : output);
}

function evaluate({ output }) {
  let value;
  try {
    value = parse(output);
  } catch (error) {
    return [false, `It is not JSON: ${error.message}`];
  }
  const errors = schema_errors(value, SCHEMA);
  return [errors.length === 0, errors.join("\n")];
}
