import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { createContext, useContext } from "react";
import { call, type Output, shown } from "./client";
import { queryClient } from "./queries";
import type { Catalog, Criterion, Evaluator, Job, Run, Slice, State } from "./types";

let seenRevision = -1;
/** How long the screen last took to reload, in milliseconds. */
let reload = 0;

/** Waits for stale data to reload, so that slow answers slow the polling and never pile up. */
async function poll(): Promise<State> {
  const began = performance.now();
  const state = await call("state", {});
  const { key = "", revision = -1 } = state.benchmark ?? {};
  if (key !== shown.benchmark) {
    shown.benchmark = key;
    queryClient.removeQueries({ queryKey: ["data"] });
  } else if (revision !== seenRevision) {
    await queryClient.invalidateQueries({ queryKey: ["data"] });
  }
  seenRevision = revision;
  reload = performance.now() - began;
  return state;
}

export function isLive(job: Job): boolean {
  return job.state === "running" || job.state === "queued";
}

/**
 * The window cannot push, so the page polls: briskly during long work, and seldom otherwise.
 * Reloading takes a fifth of the time at most, which leaves the processor to the model.
 */
export function usePolledState(): UseQueryResult<State> {
  return useQuery({
    queryKey: ["state"],
    queryFn: poll,
    refetchInterval: ({ state: { data } }) =>
      Math.max(4 * reload, data?.download?.running || data?.benchmark?.jobs.some(isLive) ? 500 : 2000),
  });
}

export const StateContext = createContext<State | null>(null);
export const CatalogContext = createContext<Catalog | null>(null);

export function useAppState(): State {
  const state = useContext(StateContext);
  if (!state) throw new Error("useAppState needs a StateContext");
  return state;
}

export interface Contents extends Catalog {
  /** What is not archived. Of the criteria, people answer those that are `asked`, and the rest are measures. */
  active: { criteria: Criterion[]; asked: Criterion[]; evaluators: Evaluator[]; slices: Slice[]; runs: Run[] };
  /** The datasets that are not a test run's outputs. */
  ownDatasets: Catalog["datasets"];
}

export function useCatalog(): Contents {
  const catalog = useContext(CatalogContext);
  if (!catalog) throw new Error("useCatalog needs an open benchmark");
  const criteria = catalog.criteria.filter((c) => !c.archived);
  const evaluators = catalog.evaluators.filter((e) => !e.archived && criteria.some((c) => c.id === e.criterion_id));
  return {
    ...catalog,
    ownDatasets: catalog.datasets.filter(({ id }) => !catalog.runs.some((run) => run.dataset_id === id)),
    active: {
      criteria,
      asked: criteria.filter((c) => !c.measure),
      evaluators,
      slices: catalog.slices.filter((s) => !s.archived),
      runs: catalog.runs.filter((r) => !r.archived),
    },
  };
}

/** Ollama's state and models. Until it has one, it is asked again and again. */
export function useModels(): UseQueryResult<Output<"models/list">> {
  const { preferences, download } = useAppState();
  return useQuery({
    queryKey: ["models", preferences.ollama_host, download?.running],
    queryFn: () => call("models/list", {}),
    staleTime: 0,
    placeholderData: (last) => last,
    refetchInterval: ({ state }) => (state.data?.installed.length ? false : 3000),
  });
}

/** The benchmarks that the user can open again. */
export function useLibrary(): Output<"benchmarks/list"> {
  return useQuery({ queryKey: ["library"], queryFn: () => call("benchmarks/list", {}), staleTime: 0 }).data ?? [];
}

/** Those that the user can switch to. */
export function useOtherBenchmarks(): Output<"benchmarks/list"> {
  const { benchmark } = useAppState();
  return useLibrary().filter(({ key, gone }) => key !== benchmark?.key && !gone);
}

export function useLiveJob(subject: string): Job | undefined {
  return useAppState().benchmark?.jobs.find((job) => job.subject === subject && isLive(job));
}

/** Why the last job on a subject failed, if it did. */
export function useJobFailure(subject: string): string | undefined {
  const last = useAppState().benchmark?.jobs.findLast((job) => job.subject === subject);
  return last?.state === "failed" ? last.message : undefined;
}

/** Looks now and then whether a model in use has been replaced, which withdraws trust. */
export function useModelWatch(): void {
  useQuery({
    queryKey: ["watch", shown.benchmark, useAppState().download?.running],
    queryFn: () => call("models/notice", {}),
    refetchInterval: 60_000,
  });
}
