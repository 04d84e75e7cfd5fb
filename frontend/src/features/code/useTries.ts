import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { call } from "../../api/client";
import { useData } from "../../api/queries";
import type { CodeDraft, Tried } from "../../api/types";

export interface Tries {
  ids?: number[];
  chosen: number;
  choose: (id: number) => void;
  results: Map<number, Tried>;
  /** Whether the results are those of the code as it is now. */
  fresh: boolean;
  running: boolean;
  error: Error | null;
  run: (ids: number[]) => void;
  stop: () => void;
}

/** Runs a draft on a sample of the items. Slow code comes back a few items at a time, and can be stopped between them. */
export function useTries(draft: CodeDraft): Tries {
  const sample = useData("code/sample", { criterion_id: draft.criterion_id, target: draft.code.target ?? "" });
  const ids = sample.data;
  const [wanted, choose] = useState(0);
  const key = JSON.stringify([draft.code, draft.criterion_id, draft.embedder]);
  const [found, setFound] = useState({ key, results: new Map<number, Tried>() });
  const turn = useRef(0);
  const run = useMutation({
    mutationFn: async (all: number[]) => {
      const mine = ++turn.current;
      let failure: Tried | undefined;
      for (let left = all; left.length > 0 && turn.current === mine;) {
        const tried = await call("code/try", { draft, item_ids: left });
        if (turn.current !== mine) return;
        setFound((last) => ({
          key,
          results: new Map([...(last.key === key ? last.results : []), ...tried.map((t) => [t.item_id, t] as const)]),
        }));
        if (!failure) {
          failure = tried.find(({ error }) => error);
          if (failure) choose(failure.item_id);
        }
        left = left.slice(tried.length || left.length);
      }
    },
    meta: { showsError: true },
  });
  useEffect(() => () => void turn.current++, []);
  return {
    ids,
    chosen: ids?.includes(wanted) ? wanted : (ids?.[0] ?? 0),
    choose,
    results: found.results,
    fresh: found.key === key,
    running: run.isPending,
    error: run.error ?? sample.error,
    run: run.mutate,
    stop: () => {
      turn.current++;
      run.reset();
    },
  };
}
