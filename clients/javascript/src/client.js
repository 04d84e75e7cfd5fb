// What an application calls. index.d.ts documents it.

import { randomUUID } from "node:crypto";
import { asText, targetOf } from "./encode.js";
import { Server } from "./http.js";
import { Outbox } from "./outbox.js";
import { runTest } from "./testrun.js";

/** @import * as api from "../index.js" */

export { AssizeError } from "./http.js";

/** @implements {api.Assize} */
export class Assize {
  #server;
  #outbox;

  /** @param {api.Options} options */
  constructor({ url, key, timeoutMs = 5000, maxQueued = 10_000, maxQueuedBytes = 32 << 20, log = console.warn } = {}) {
    this.#server = new Server(url || process.env.ASSIZE_URL || "", key || process.env.ASSIZE_KEY || "");
    this.#outbox = new Outbox(this.#server, { timeoutMs, maxQueued, maxQueuedBytes, log });
  }

  get dropped() {
    return this.#outbox.dropped;
  }

  /** @param {api.Step} step */
  record(step) {
    const id = String(step?.id || randomUUID());
    this.#outbox.put("records", () => ({
      id,
      session: step.session?.toString(),
      parent: step.parent?.toString(),
      kind: step.kind,
      name: step.name,
      target: targetOf(step),
      time: new Date(step.time ?? Date.now()),
      inputs: step.inputs,
      history: step.history,
      output: step.output,
      tool_calls: step.toolCalls,
      metadata: step.metadata,
      model: step.model,
      input_tokens: step.inputTokens,
      output_tokens: step.outputTokens,
      latency_ms: step.latencyMs,
      error: step.error ? asText(step.error) : undefined,
      scores: step.scores,
    }));
    return id;
  }

  /**
   * @param {api.Scores} scores
   * @param {{record?: string, session?: string, itemId?: number}} subject
   */
  score(scores, subject) {
    this.#outbox.put("scores", () => ({
      record: subject.record?.toString(),
      session: subject.session?.toString(),
      item_id: subject.itemId,
      scores,
    }));
  }

  /**
   * @param {api.Test} test
   * @param {api.Answerer} answerer
   */
  runTest(test, answerer) {
    return runTest(this.#server, test, answerer);
  }

  /** @param {number} [timeoutMs] */
  flush(timeoutMs) {
    return this.#outbox.flush(timeoutMs);
  }

  /** @param {number} [timeoutMs] */
  close(timeoutMs) {
    return this.#outbox.close(timeoutMs);
  }
}
