import { useEffect, useEffectEvent, useRef, useState } from "react";
import { toast } from "sonner";
import { call } from "../../api/client";
import { refresh } from "../../api/queries";
import type { Evaluator, Judge } from "../../api/types";
import { rubricOf } from "../../components/rubric";

export function sameJudge(a: Judge, b: Judge): boolean {
  const parts = (j: Judge): string =>
    JSON.stringify([
      j.model,
      j.instructions,
      j.rationale_first,
      rubricOf(j.rubric),
      j.notes ?? [],
      j.examples ?? [],
      j.checks ?? [],
    ]);
  return parts(a) === parts(b);
}

export interface Draft {
  judge: Judge;
  edited: boolean;
  edit: (change: Partial<Judge>) => void;
  /** Makes the draft the version in use, and gives that version's id. */
  commit: () => Promise<number>;
  /** Starts a job that fits the draft to the labels, and puts that in use. */
  refit: () => Promise<void>;
}

/** A judge being edited. It is kept in the benchmark after each pause, so leaving the screen loses nothing. */
export function useDraft({ id, draft: stored, in_use }: Evaluator, saved: Judge): Draft {
  const [judge, setJudge] = useState(stored ?? saved);
  const edited = !sameJudge(judge, saved);
  const line = useRef({ unsaved: false, last: Promise.resolve() as Promise<unknown> }).current;
  const keep = useEffectEvent(() => {
    if (!line.unsaved) return;
    line.unsaved = false;
    line.last = line.last
      .then(() => call("evaluators/edit", edited ? { id, draft: judge } : { id, discard_draft: true }))
      .then(refresh, (error: Error) => toast.error("Your edit was not saved", { description: error.message }));
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: each edit restarts the pause
  useEffect(() => {
    const timer = setTimeout(() => keep(), 700);
    return () => clearTimeout(timer);
  }, [judge]);
  useEffect(() => () => keep(), []);

  return {
    judge,
    edited,
    edit: (change) => {
      line.unsaved = true;
      setJudge((current) => ({ ...current, ...change }));
    },
    refit: async () => {
      line.unsaved = false;
      await line.last;
      await call("evaluators/edit", { id, draft: judge });
      await call("align/refit", { evaluator_id: id, judge });
    },
    commit: async () => {
      if (!edited) return in_use.id;
      line.unsaved = false;
      await line.last;
      try {
        return (await call("evaluators/edit", { id, judge, discard_draft: true })).in_use.id;
      } catch (error) {
        line.unsaved = true;
        throw error;
      }
    },
  };
}
