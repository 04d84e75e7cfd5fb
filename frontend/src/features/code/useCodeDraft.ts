import { useState } from "react";
import { call } from "../../api/client";
import type { CodeDraft, Evaluator } from "../../api/types";
import { useAutosave } from "../../components/useAutosave";

export interface Writer {
  edited: boolean;
  set: (draft: CodeDraft) => void;
  /** Goes back to the version in use, or for a new evaluator to the start. */
  discard: () => void;
  commit: (draft: CodeDraft) => Promise<Evaluator>;
}

/** Code being written. It is kept in the benchmark after each pause, so leaving the screen loses nothing. */
export function useCodeDraft(saved?: CodeDraft, kept?: CodeDraft): Writer & { draft?: CodeDraft } {
  const [draft, setDraft] = useState(kept ?? saved);
  const edited = JSON.stringify(draft) !== JSON.stringify(saved);
  const autosave = useAutosave(draft, () =>
    call("code/keep", { evaluator_id: saved?.evaluator_id ?? 0, draft: edited ? draft : undefined }),
  );
  const set = (next?: CodeDraft): void => {
    autosave.touch();
    setDraft(next);
  };
  return {
    draft,
    edited,
    set,
    discard: () => set(saved),
    commit: (final) => autosave.instead(() => call("code/save", final)),
  };
}
