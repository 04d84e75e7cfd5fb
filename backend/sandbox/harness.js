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
    [value, rationale] = [returned.value, returned.rationale ?? returned.reason];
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

// Without this, evaluate(output) or a misspelt name would read undefined, and give wrong answers with no error.
const known = {
  get(item, name) {
    if (name in item || name === "toJSON") return item[name];
    const names = "output, inputs, history, metadata, tool_calls, reference_output and reference_similarity";
    throw new ReferenceError(`${String(name)} is not a variable. evaluate({ output }) takes one object, of ${names}.`);
  },
};

// biome-ignore lint/security/noGlobalEval: running the user's code is the purpose
const run = globalThis.eval;

/** Gives what runs the code's top level and returns its function. The code stays on its own lines. */
function compiled(written) {
  const source = written.replace(/^export (default )?(?=(function|const) evaluate\b)/m, "");
  const found = 'typeof evaluate === "function" ? evaluate : (module.exports.evaluate ?? module.exports)';
  try {
    // Read alone first, the code is blamed for its own brackets and not for those put around it.
    run(`throw "parsed";${source}`);
  } catch (error) {
    if (error !== "parsed") throw error;
  }
  const outer = run(`((module, exports) => function () {${source}\n;return ${found}})`);
  return (module = { exports: {} }) => outer(module, module.exports)();
}

function checked(evaluate) {
  if (typeof evaluate === "function" && evaluate.length <= 1) return { type: "=none" };
  const fault =
    typeof evaluate === "function" ? "evaluate takes one object" : "The code has no function called evaluate";
  return { type: "=failed", text: `${fault}. Write function evaluate({ output, inputs }).` };
}

// biome-ignore lint/correctness/noUnusedVariables: the worker calls it
function serve(helpers) {
  const log = (...values) => write(`${values.map(shown).join(" ")}\n`);
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };
  for (const name of helpers) globalThis[name] = helper(name);
  const globals = new Set(Object.keys(globalThis));

  const source = parse(exchange("={}"));
  const lines = source.trimEnd().split("\n").length;
  let load;
  let report;
  try {
    load = compiled(source);
    report = checked(load());
  } catch (error) {
    report = failure(error, lines);
  }
  for (;;) {
    const item = exchange(`=${stringify(report)}`);
    try {
      // A variable that was never declared would otherwise carry over.
      for (const name in globalThis) if (!globals.has(name)) delete globalThis[name];
      report = described(load()(new Proxy(parse(item), known)));
    } catch (error) {
      report = failure(error, lines);
    }
  }
}
