// One request to Assize, and what its failure means.

import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";

const LONGEST_BACK_OFF_MS = 10_000;
const LONGEST_RETRY_AFTER_MS = 60_000;

export class AssizeError extends Error {
  name = "AssizeError";

  /** @param {string} message */
  constructor(message, { status = 0, passing = false, retryAfterMs = 0 } = {}) {
    super(message);
    this.status = status;
    this.passing = passing || [408, 429, 502, 503, 504].includes(status);
    this.retryAfterMs = Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS);
  }
}

/**
 * Gives the milliseconds to wait, spread so that many clients do not return at once.
 * @param {number} failures
 */
export function backOff(failures) {
  return (Math.min(250 * 2 ** failures, LONGEST_BACK_OFF_MS) * (1 + Math.random())) / 2;
}

/** Assize's address, with the key to it. */
export class Server {
  #url;
  #key;

  /**
   * @param {string} url
   * @param {string} key
   */
  constructor(url, key) {
    this.#url = url.trim().replace(/\/+$/, "");
    this.#key = key.trim();
  }

  /**
   * Gives the JSON of the reply, or rejects with AssizeError.
   * @param {string} path
   * @param {Buffer} body
   * @param {number} timeoutMs
   * @param {AbortSignal} [background] ends a request that is not to keep the process alive
   */
  async post(path, body, timeoutMs, background) {
    if (!/^https?:\/\//.test(this.#url)) {
      throw new AssizeError("Assize's address is missing. Set ASSIZE_URL to one like http://127.0.0.1:7700.");
    }
    if (!/^[ -~]+$/.test(this.#key)) {
      throw new AssizeError("The key is missing or garbled. Set ASSIZE_KEY to one from `assize keys add`.");
    }
    const { reply, content } = await this.#exchange(path, body, timeoutMs, background).catch((error) => {
      const message = `Assize did not answer at ${this.#url} (${error.code ?? error.message}). Check that it is running.`;
      throw new AssizeError(message, { passing: error.code !== "ERR_INVALID_URL" });
    });
    const [status, parsed] = [reply.statusCode ?? 0, jsonIn(content)];
    if (status < 300 && parsed) return parsed;
    /** @type {{location?: string, message?: string}[]} */
    const errors = Array.isArray(parsed?.errors) ? parsed.errors.slice(0, 3) : [];
    const causes = errors.map((error) => `${error?.location ?? ""}: ${error?.message}`);
    const detail = [parsed?.detail ?? "Check that this is Assize's own address.", ...causes].join(" ");
    const retryAfterMs = 1000 * Number(reply.headers["retry-after"]) || 0;
    throw new AssizeError(`${this.#url} answered ${status}: ${detail}`, { status, retryAfterMs });
  }

  /**
   * Unlike fetch, this can let the process end. With an agent of its own it uses no proxy, and it follows no redirect.
   * @param {string} path
   * @param {Buffer} body
   * @param {number} timeoutMs
   * @param {AbortSignal} [signal]
   * @returns {Promise<{reply: http.IncomingMessage, content: string}>}
   */
  #exchange(path, body, timeoutMs, signal) {
    return new Promise((resolve, reject) => {
      const headers = { Authorization: `Bearer ${this.#key}`, "Content-Type": "application/json" };
      const scheme = this.#url.startsWith("https") ? https : http;
      const request = scheme.request(this.#url + path, { method: "POST", headers, agent: false, signal });
      const timer = setTimeout(() => request.destroy(new Error("timed out")), timeoutMs).unref();
      if (signal) request.on("socket", (socket) => socket.unref());
      request.on("response", (reply) => text(reply).then((content) => resolve({ reply, content }), reject));
      request.on("error", reject).on("close", () => clearTimeout(timer));
      request.end(body);
    });
  }
}

/** @param {string} content */
function jsonIn(content) {
  try {
    return JSON.parse(content);
  } catch {
    return undefined;
  }
}
