import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useAction, useData } from "../../api/queries";
import { useCatalog, useLiveJob } from "../../api/state";
import type { Criterion, Evaluator, Result } from "../../api/types";
import { Annotators } from "../../components/Annotators";
import { kappaText } from "../../components/Kappa";
import { whole } from "../../ui/format";
import { Tip } from "../../ui/Tip";

export function isBaseline({ kind, in_use: { fit } }: Evaluator): boolean {
  return (
    kind === "trained" && Boolean(fit?.heads.every(({ terms }) => terms.every((t) => t.signal.startsWith("text:"))))
  );
}

/** What an evaluator's kappa is to be held against: no model at all, and a second person. */
export function Yardsticks({ criterion, result }: { criterion: Criterion; result: Result }): ReactNode {
  const baseline = useCatalog().active.evaluators.find((e) => e.criterion_id === criterion.id && isBaseline(e));
  return (
    <div>
      {baseline ? (
        baseline.id !== result.evaluator_id && <Baseline baseline={baseline} result={result} />
      ) : (
        <TrainBaseline criterion={criterion} />
      )}
      <Annotators criterion={criterion} />
    </div>
  );
}

function Baseline({ baseline, result }: { baseline: Evaluator; result: Result }): ReactNode {
  const { data } = useData("agreement", { version_id: baseline.in_use.id });
  const { data: against } = useData("versions/compare", { from: baseline.in_use.id, to: result.version_id });
  if (!data) return null;
  return (
    <p className="soft small figures">
      <Tip
        text={`What text signals alone achieve on the test split. From it to this evaluator: ${against?.test.sentence ?? "…"}`}
      >
        <Link className="quiet-link" to="/align" search={{ criterion: baseline.criterion_id, evaluator: baseline.id }}>
          {`Baseline, with no model: ${kappaText(data)}, n = ${whole(data.n)}`}
        </Link>
      </Tip>
    </p>
  );
}

function TrainBaseline({ criterion }: { criterion: Criterion }): ReactNode {
  const train = useAction("align/baseline");
  const job = useLiveJob(`baseline:${criterion.id}`);
  return (
    <p className="small">
      <button type="button" className="link" disabled={Boolean(job)} onClick={() => train.mutate({ id: criterion.id })}>
        {job ? "Training a baseline…" : "Compare with a baseline that needs no model"}
      </button>
    </p>
  );
}
