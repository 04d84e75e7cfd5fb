// Turns whatever an application holds into JSON.

const DEEPEST = 64;

/**
 * Writes an object, without the members that have no value.
 * @param {object} members
 */
export function encode(members) {
  const present = Object.entries(/** @type {object} */ (plain(members))).filter(([, value]) => value !== null);
  return Buffer.from(JSON.stringify(Object.fromEntries(present)));
}

/**
 * Leaves a text as it is, and writes anything else as JSON.
 * @param {unknown} value
 */
export function asText(value) {
  const copy = plain(value);
  return typeof copy === "string" ? copy : JSON.stringify(copy);
}

/** @param {import("../index.js").Target} target */
export function targetOf({ prompt, agent }) {
  return agent ? { agent } : prompt ? { prompt } : undefined;
}

/**
 * Copies a value into JSON's types. What has no such form becomes text.
 * @param {unknown} value
 * @param {unknown[]} parents
 * @returns {unknown}
 */
function plain(value, parents = []) {
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === "function" || typeof value === "symbol") return `[${typeof value}]`;
  if (typeof value !== "object" || value === null) return value;
  if (parents.includes(value) || parents.length > DEEPEST) return "[circular or too deep]";
  const inner = (/** @type {unknown} */ member) => plain(member, [...parents, value]);
  try {
    if (value instanceof Error) return String(value);
    if (value instanceof ArrayBuffer || value instanceof Uint8Array) return `[${value.byteLength} bytes]`;
    if ("toJSON" in value && typeof value.toJSON === "function") return inner(value.toJSON());
    if (Array.isArray(value) || value instanceof Set) return Array.from(value, inner);
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    return Object.fromEntries(entries.map(([name, member]) => [String(name), inner(member)]));
  } catch {
    return "[unreadable]";
  }
}
