import type { ReactNode } from "react";
import { useAction } from "../api/queries";
import type { Assessment, Evaluator } from "../api/types";

/** The reasons behind a score, its error, or a button that asks the judge for its reasons. */
export function Rationale({ evaluator, score }: { evaluator: Evaluator; score: Assessment }): ReactNode {
  const explain = useAction("scores/explain");
  const text = score.error ?? score.rationale;
  if (text) {
    return (
      <p className="soft small rationale" dir="auto">
        {text}
      </p>
    );
  }
  if (!evaluator.in_use.judge || score.stale || typeof score.value === "string") return null;
  if (explain.isPending) return <p className="soft small">Asking the model…</p>;
  return (
    <p className="small">
      <button
        type="button"
        className="link explain"
        onClick={() => explain.mutate({ version_id: score.version_id, item_id: score.item_id })}
      >
        Explain this verdict
      </button>
    </p>
  );
}
