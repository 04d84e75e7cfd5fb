import { RefreshCw, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useData } from "../../api/queries";
import { useLiveJob } from "../../api/state";
import type { Criterion, Evaluator } from "../../api/types";
import { hasKappa } from "../../components/rubric";
import { Button } from "../../ui/Button";
import { count } from "../../ui/format";
import { Leans } from "./Leans";
import { WeightsDialog } from "./WeightsDialog";

/** The fit of the version in use, or the offer of one. */
export function FitPanel({ criterion, evaluator }: { criterion: Criterion; evaluator: Evaluator }): ReactNode {
  const { id, fit } = evaluator.in_use;
  const fresh = useData("versions/leaning", { id }).data?.new_labels ?? 0;
  const refit = useAction("align/refit");
  const busy = useLiveJob(`refit:${evaluator.id}`) !== undefined;
  const [editing, setEditing] = useState(false);
  return (
    <div className="judge-part stack scroll grow">
      <p className="soft small">
        {fit
          ? `Its answers come from a small model that was fitted to ${count(fit.labels, "labelled item")}.`
          : "The judge's verdict is used as it is. A fit matches it to how often people give each answer, and weighs in any checks."}
        {fresh > 0 && ` Labelled since: ${count(fresh, "item")}.`}
      </p>
      <div className="row">
        <Button
          icon={RefreshCw}
          busy={busy}
          disabled={!hasKappa(criterion)}
          onClick={() => refit.mutate({ evaluator_id: evaluator.id })}
        >
          {fit ? "Refit" : "Fit to the labels"}
        </Button>
        {fit && (
          <Button look="ghost" icon={SlidersHorizontal} onClick={() => setEditing(true)}>
            Edit weights
          </Button>
        )}
      </div>
      {fit && <Leans version={id} />}
      {fit && editing && <WeightsDialog evaluator={evaluator} fit={fit} onClose={() => setEditing(false)} />}
    </div>
  );
}
