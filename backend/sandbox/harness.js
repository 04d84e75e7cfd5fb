// Runs inside the sandbox: it calls the user's function for each item, and reports what came of it.

const { exchange, write } = globalThis;
const { parse, stringify } = JSON;
delete globalThis.exchange;
delete globalThis.write;

function shown(value) {
  if (value instanceof Error || typeof value !== "object") return String(value);
  try {
    return stringify(value instanceof Set || value instanceof Map ? [...value] : value);
  } catch {
    return String(value);
  }
}

function helper(name) {
  return (...values) => {
    const { value, error } = parse(exchange(`?${stringify([name, ...values])}`));
    if (error) throw new TypeError(error);
    return value;
  };
}

function described(returned) {
  let [value, rationale] = [returned, undefined];
  if (Array.isArray(returned) && returned.length === 2 && typeof (returned[1] ?? "") === "string") {
    [value, rationale] = returned;
  } else if (typeof returned === "object" && returned !== null && "value" in returned) {
    ({ value, rationale } = returned);
  }
  const kinds = { boolean: "=boolean", number: "=number", bigint: "=number" };
  const type = value === null ? "=none" : (kinds[typeof value] ?? value?.constructor?.name ?? typeof value);
  const text = typeof value === "string" ? stringify(value) : shown(value);
  return { type, text: text.slice(0, 80), rationale: shown(rationale ?? "").slice(0, 100000) };
}

function failure(error, lines) {
  // With no memory left, the engine cannot even make the error.
  if (error === null || (error instanceof InternalError && /out of memory|string too long/.test(error.message))) {
    return { type: "=memory", line: lineOf(error, lines) };
  }
  return { type: "=failed", text: shown(error).slice(0, 1000), line: lineOf(error, lines) };
}

function lineOf(error, lines) {
  return Math.min(Number(/<input>:(\d+)(?![^\n]*\n\s*at parse )/.exec(error?.stack)?.[1] ?? 0), lines);
}

// biome-ignore lint/correctness/noUnusedVariables: the worker calls it
function serve(helpers) {
  const log = (...values) => write(`${values.map(shown).join(" ")}\n`);
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };
  for (const name of helpers) globalThis[name] = helper(name);

  const source = parse(exchange("={}"));
  const lines = source.split("\n").length;
  let load;
  let report = { type: "=none" };
  try {
    // The code starts on the first line, so that its line numbers are the user's own.
    // biome-ignore lint/security/noGlobalEval: running the user's code is the purpose
    load = globalThis.eval(`(function () {${source}\n;return typeof evaluate === "function" && evaluate})`);
    if (!load())
      report = {
        type: "=failed",
        text: "The code has no function called evaluate. Write function evaluate({ output }).",
      };
  } catch (error) {
    report = failure(error, lines);
  }
  for (;;) {
    const item = exchange(`=${stringify(report)}`);
    try {
      report = described(load()(parse(item)));
    } catch (error) {
      report = failure(error, lines);
    }
  }
}
