// Has a function answer a dataset's cases.

import { setTimeout as sleep } from "node:timers/promises";
import { asText, encode, targetOf } from "./encode.js";
import { AssizeError, backOff } from "./http.js";

/** @import { Answerer, Case, Test, TestRun } from "../index.js" */
/** @import { Server } from "./http.js" */

const RETRIES = 4;
const TIMEOUT_MS = 60_000;

/**
 * @param {Server} server
 * @param {Test} test
 * @param {Answerer} answerer
 */
export async function runTest(server, test, answerer) {
  const { name, dataset, evaluators } = test;
  const started = await post(server, "", { name, dataset, evaluators, target: targetOf(test) });
  /** @type {TestRun} */
  const run = { id: started.id, name: started.name, itemIds: {}, errors: {} };
  for (const testCase of started.cases) {
    const { id } = testCase;
    const answer = await answerTo(testCase, answerer);
    const stored = await post(server, `/${run.id}/outputs`, { outputs: [{ case_id: id, ...answer }] });
    if (answer.error) run.errors[id] = answer.error;
    else run.itemIds[id] = stored.item_ids[0];
  }
  await post(server, `/${run.id}/finish`, {});
  return run;
}

/**
 * @param {Case} testCase
 * @param {Answerer} answerer
 */
async function answerTo(testCase, answerer) {
  try {
    const result = await answerer(testCase);
    const { output, scores, toolCalls, metadata } = typeof result === "string" ? { output: result } : (result ?? {});
    if (output == null && toolCalls == null) {
      return { error: "The function returned no output. Return a text, or an object with `output`." };
    }
    return { output: asText(output ?? ""), scores, tool_calls: toolCalls, metadata };
  } catch (error) {
    return { error: asText(error) || "The function threw, and gave no reason." };
  }
}

/**
 * @param {Server} server
 * @param {string} path
 * @param {object} members
 */
async function post(server, path, members) {
  for (let failures = 0; ; failures++) {
    try {
      return await server.post(`/v1/test-runs${path}`, encode(members), TIMEOUT_MS);
    } catch (error) {
      if (!(error instanceof AssizeError && error.passing) || failures === RETRIES) throw error;
      await sleep(Math.max(error.retryAfterMs, backOff(failures)));
    }
  }
}
