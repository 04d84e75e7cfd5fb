import { useState } from "react";
import { call } from "../../api/client";
import type { Evaluator, Judge } from "../../api/types";
import { rubricOf } from "../../components/rubric";
import { useAutosave } from "../../components/useAutosave";

export function sameJudge(a: Judge, b: Judge): boolean {
  const parts = (j: Judge): string =>
    JSON.stringify([
      j.host ?? "",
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
  const autosave = useAutosave(judge, () =>
    call("evaluators/edit", edited ? { id, draft: judge } : { id, discard_draft: true }),
  );

  return {
    judge,
    edited,
    edit: (change) => {
      autosave.touch();
      setJudge((current) => ({ ...current, ...change }));
    },
    refit: async () => {
      await autosave.instead(() => call("evaluators/edit", { id, draft: judge }));
      await call("align/refit", { evaluator_id: id, judge });
    },
    commit: async () =>
      edited
        ? (await autosave.instead(() => call("evaluators/edit", { id, judge, discard_draft: true }))).in_use.id
        : in_use.id,
  };
}
