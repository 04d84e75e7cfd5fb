/** Booleans or numbers, by name. Null and NaN are no score. */
export type Scores = Record<string, boolean | number | null | undefined>;

export interface Options {
  /** By default, ASSIZE_URL. */
  url?: string;
  /** By default, ASSIZE_KEY. */
  key?: string;
  /** How long a batch may take before it is sent again. By default, 5,000. */
  timeoutMs?: number;
  /** By default, 10,000. */
  maxQueued?: number;
  /** By default, 32 MB. */
  maxQueuedBytes?: number;
  /** Is told why something was dropped or delayed. By default, console.warn. */
  log?: (message: string) => void;
}

/** The prompt or the agent that answered. */
export interface Target {
  prompt?: string;
  agent?: string;
}

/** One thing that an application did. */
export interface Step extends Target {
  inputs?: object;
  /** The messages before the output. */
  history?: readonly unknown[];
  output?: unknown;
  toolCalls?: unknown;
  /** Why the call failed: a text, or what was thrown. */
  error?: unknown;
  /** By default, a new UUID. */
  id?: string;
  session?: string;
  /** The id of the trace that this is a step of, which may be recorded later. */
  parent?: string;
  kind?: "completion" | "trace" | "tool";
  /** A tool's name. */
  name?: string;
  /** When it began. By default, now. */
  time?: Date;
  model?: string;
  inputTokens?: number;
  outputTokens?: number;
  latencyMs?: number;
  metadata?: object;
  scores?: Scores;
}

/** What scores are for: a record, a whole session, or an item of a test run. */
export type Subject = { record: string } | { session: string } | { itemId: number };

export interface Test extends Target {
  name: string;
  dataset: string;
  /** Their names. By default, those attached to the target, or else all. */
  evaluators?: readonly string[];
}

/** What your function is to answer. It never has the reference. */
export interface Case {
  id: number;
  inputs: Record<string, unknown>;
  history: { role: string; content: string; tool_calls?: unknown }[];
  metadata: Record<string, unknown>;
}

/** An output with more to it than its text. */
export interface Answer {
  output: unknown;
  scores?: Scores;
  toolCalls?: unknown;
  metadata?: object;
}

export type Answerer = (testCase: Case) => string | Answer | Promise<string | Answer>;

/** A run that is answered. By case id, it has the item that each output became, or the error. */
export interface TestRun {
  id: number;
  name: string;
  itemIds: Record<number, number>;
  errors: Record<number, string>;
}

/** A request failed. */
export class AssizeError extends Error {
  /** HTTP's, or 0 where there was no reply. */
  readonly status: number;
}

/** A client. `record` and `score` never throw, and never wait for Assize. */
export class Assize {
  constructor(options?: Options);
  /** How many records and scores were given up. */
  readonly dropped: number;
  /** Queues a copy of one step, and returns its id. */
  record(step: Step): string;
  /** Queues scores. */
  score(scores: Scores, subject: Subject): void;
  /**
   * Stores the answer to each case, and starts the evaluators.
   * What `answerer` throws becomes that case's error. A failed request rejects with AssizeError.
   */
  runTest(test: Test, answerer: Answerer): Promise<TestRun>;
  /** Waits for what is queued, by default for 10 seconds, and says whether all since the last flush was stored. */
  flush(timeoutMs?: number): Promise<boolean>;
  /** Flushes, by default for 2 seconds, and drops what is left. This also happens when the process runs out of work. */
  close(timeoutMs?: number): Promise<boolean>;
}
