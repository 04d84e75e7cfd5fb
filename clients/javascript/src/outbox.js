// Holds records and scores, and sends them in the background.

import { setTimeout as sleep } from "node:timers/promises";
import { asText, encode } from "./encode.js";
import { AssizeError, backOff } from "./http.js";

const BATCH_COUNT = 1000;
const BATCH_BYTES = 1 << 20;
// Assize takes 16 MB in a request, of which the batch's brackets need a little.
const LARGEST_ENTRY = (16 << 20) - 64;
const LINGER_MS = 100;
const QUIET_MS = 60_000;
// Any of these may be the fault of one entry in the batch.
const SPLIT_ON = [400, 404, 409, 413, 422];

/** @typedef {{route: "records" | "scores", json: Buffer}} Entry */

/** @type {Set<Outbox>} */
const sending = new Set();

// Nothing in the background keeps the process alive, so this is the last chance for what is waiting.
process.on("beforeExit", () => {
  for (const outbox of sending) if (outbox.waiting > 0) outbox.close();
});

/** An entry stays in the queue, and counts towards its limits, until it is stored or dropped. */
export class Outbox {
  dropped = 0;
  #droppedByFlush = 0;
  #bytes = 0;
  /** @type {Set<Entry>} */
  #queue = new Set();
  /** @type {Set<() => void>} */
  #flushes = new Set();
  /** @type {Map<unknown, number>} */
  #quietUntil = new Map();
  #request = new AbortController();
  #hurry = new AbortController();
  #server;
  #options;

  /**
   * @param {import("./http.js").Server} server
   * @param {Required<Omit<import("../index.js").Options, "url" | "key">>} options
   */
  constructor(server, options) {
    this.#server = server;
    this.#options = options;
  }

  get waiting() {
    return this.#queue.size;
  }

  /**
   * Queues a copy of what `members` gives. It never throws.
   * @param {Entry["route"]} route
   * @param {() => object} members
   */
  put(route, members) {
    try {
      const json = encode(members());
      if (json.length > LARGEST_ENTRY) throw new RangeError("It is larger than 16 MB. Send less text.");
      if (this.waiting >= this.#options.maxQueued || this.#bytes + json.length > this.#options.maxQueuedBytes) {
        throw new AssizeError("The queue is full. Check that Assize is running, or raise the queue's limits.");
      }
      this.#queue.add({ route, json });
      this.#bytes += json.length;
      if (!sending.has(this)) this.#drain();
    } catch (error) {
      this.dropped++;
      this.#warn(error?.constructor, `Dropped one of the ${route}: ${asText(error)}`);
    }
  }

  async flush(timeoutMs = 10_000) {
    const waiting = [...this.#queue];
    const sent = () => !waiting.some((entry) => this.#queue.has(entry));
    if (!sent()) {
      const done = new AbortController();
      const check = () => sent() && done.abort();
      this.#flushes.add(check);
      this.#hurry.abort();
      await sleep(Math.min(timeoutMs, 2 ** 31 - 1), null, { signal: done.signal }).catch(() => {});
      this.#flushes.delete(check);
    }
    const before = this.#droppedByFlush;
    this.#droppedByFlush = this.dropped;
    return sent() && before === this.dropped;
  }

  async close(timeoutMs = 2000) {
    const stored = await this.flush(timeoutMs);
    const cause = "Assize had not taken them when the client closed. Check that it is running.";
    this.#settle([...this.#queue], "closed", cause);
    this.#request.abort();
    return stored;
  }

  async #drain() {
    sending.add(this);
    await this.#pause(LINGER_MS);
    while (this.waiting > 0) {
      const batch = this.#nextBatch();
      for (const route of ["records", "scores"]) {
        await this.#deliver(batch.filter((entry) => entry.route === route));
      }
    }
    sending.delete(this);
  }

  #nextBatch() {
    const batch = [];
    let bytes = 0;
    for (const entry of this.#queue) {
      bytes += entry.json.length;
      if (batch.length === BATCH_COUNT || (batch.length > 0 && bytes > BATCH_BYTES)) break;
      batch.push(entry);
    }
    return batch;
  }

  /** @param {Entry[]} entries all for one route */
  async #deliver(entries) {
    for (let failures = 0; entries[0] && this.#queue.has(entries[0]); failures++) {
      const { route } = entries[0];
      const body = Buffer.from(`{"${route}":[${entries.map((entry) => entry.json).join()}]}`);
      this.#request = new AbortController();
      try {
        await this.#server.post(`/v1/${route}`, body, this.#options.timeoutMs, this.#request.signal);
        this.#settle(entries);
      } catch (thrown) {
        const error = /** @type {AssizeError} */ (thrown);
        if (this.#request.signal.aborted) return;
        if (error.passing) {
          this.#warn("retry", `Will try again: ${error.message}`);
          await sleep(Math.max(error.retryAfterMs, 0), null, { ref: false });
          await this.#pause(backOff(failures) - error.retryAfterMs);
        } else if (SPLIT_ON.includes(error.status) && entries.length > 1) {
          await this.#deliver(entries.slice(0, entries.length >> 1));
          await this.#deliver(entries.slice(entries.length >> 1));
        } else {
          this.#settle(entries, error.status, error.message);
        }
      }
    }
  }

  /**
   * Waits, unless a flush cuts it short.
   * @param {number} ms
   */
  async #pause(ms) {
    await sleep(Math.max(ms, 0), null, { ref: false, signal: this.#hurry.signal }).catch(() => {});
    this.#hurry = new AbortController();
  }

  /**
   * Takes entries off the queue. With a cause, they count as dropped.
   * @param {Entry[]} entries
   * @param {unknown} [kind]
   */
  #settle(entries, kind, cause = "") {
    const settled = entries.filter((entry) => this.#queue.delete(entry));
    for (const entry of settled) this.#bytes -= entry.json.length;
    if (cause && settled.length > 0) {
      this.dropped += settled.length;
      this.#warn(kind, `Dropped ${settled.length} of the records and scores: ${cause}`);
    }
    for (const check of this.#flushes) check();
  }

  /**
   * @param {unknown} kind
   * @param {string} message
   */
  #warn(kind, message) {
    if (performance.now() < (this.#quietUntil.get(kind) ?? 0)) return;
    this.#quietUntil.set(kind, performance.now() + QUIET_MS);
    try {
      this.#options.log(`assize: ${message}`);
    } catch {
      // A broken logger is no reason to break the application.
    }
  }
}
