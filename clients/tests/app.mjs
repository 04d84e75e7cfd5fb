// An application that uses the JavaScript client. It plays the part that its argument names, as app.py does.

import { Assize, AssizeError } from "assize";

const client = new Assize();

/** @type {Record<string, () => unknown>} */
const parts = {
  async conversation() {
    const inputs = { question: "Où?" };
    const id = client.record({
      inputs,
      history: [{ role: "user", content: [{ type: "text", text: "Hi" }] }],
      output: "Ici.",
      session: "s",
      parent: "t",
      prompt: "guide",
      model: "m",
      inputTokens: 3,
      outputTokens: 4,
      latencyMs: 12.5,
      time: new Date("2025-01-02T03:04:05Z"),
      metadata: { plan: "free" },
      scores: { short: true },
    });
    inputs.question = "changed";
    client.score({ overlap: 0.5 }, { record: id });
    client.record({ id: "t", session: "s", agent: "travel", inputs: { input: "Où?" }, error: new TypeError("no map") });
    client.score({ solved: false }, { session: "s" });
    return { id, stored: await client.flush(60_000) };
  },

  odd_values() {
    const odd = {
      get broken() {
        throw new Error();
      },
    };
    const ring = { nan: Number.NaN, set: new Set([1n]), bytes: Buffer.from("abc"), half: "\ud800", odd, ring: {} };
    ring.ring = ring;
    client.record({ inputs: ring, output: { n: 1 }, latencyMs: Number.NaN, scores: { none: 1 / 0, fine: 1 } });
    return client.flush(60_000);
  },

  async bad_among_good() {
    for (let n = 0; n < 1200; n++) client.record({ id: `r${n}`, output: "good" });
    client.record({ id: "r1", output: "another text" });
    client.record({ output: "bad", latencyMs: -1 });
    // @ts-expect-error A model is named by a text.
    client.record({ output: "bad", model: 5 });
    client.record({ output: "x".repeat(16 << 20) });
    client.score({ lost: true }, { itemId: 99_999 });
    client.score({ kept: true }, { record: "r0" });
    return { stored: await client.flush(60_000), dropped: client.dropped };
  },

  async one() {
    client.record({ output: "one" });
    return { stored: await client.flush(60_000), dropped: client.dropped };
  },

  no_flush: () => client.record({ output: "last words" }),

  async overflow() {
    const small = new Assize({ maxQueued: 3, maxQueuedBytes: 1000 });
    small.record({ output: "x".repeat(1000) });
    for (let n = 0; n < 5; n++) small.record({ output: "x" });
    return { full: small.dropped, stored: await small.close(100), dropped: small.dropped };
  },

  impatient() {
    const hasty = new Assize({ timeoutMs: 500 });
    hasty.record({ output: "one" });
    return hasty.flush(60_000);
  },

  async test_run() {
    try {
      const run = await client.runTest({ name: "new", dataset: "cases", agent: "shouter" }, async (testCase) => {
        if (testCase.history.length > 0) throw new TypeError("no idea");
        const output = String(testCase.inputs.question).toUpperCase();
        return { output, scores: { loud: true }, metadata: { saw: JSON.stringify(testCase) } };
      });
      for (const itemId of Object.values(run.itemIds)) client.score({ later: 2 }, { itemId });
      return { errors: Object.values(run.errors), stored: await client.flush(60_000) };
    } catch (error) {
      if (!(error instanceof AssizeError)) throw error;
      return { status: error.status, message: error.message };
    }
  },
};

console.log(JSON.stringify(await parts[process.argv[2] ?? ""]?.()));
