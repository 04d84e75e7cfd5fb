import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useData } from "../../api/queries";
import { useLiveJob } from "../../api/state";
import type { Evaluator } from "../../api/types";
import { JobProgress } from "../../components/JobProgress";
import { kappaText } from "../../components/Kappa";
import { useServerModels } from "../../components/ModelPicker";
import { ModelChoices, OllamaProblem } from "../../components/Models";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { decimal, whole } from "../../ui/format";
import { Badge, Failure } from "../../ui/Notice";

/** Tries a judge's prompt on several models: agreement against speed. */
export function ModelsDialog({ evaluator, onClose }: { evaluator: Evaluator; onClose: () => void }): ReactNode {
  const { id, judge } = evaluator.in_use;
  const installed = useServerModels(evaluator.in_use.judge?.host).names;
  const [chosen, setChosen] = useState<string[]>();
  // Another host may list hundreds of models, and charge for each.
  const models = chosen ?? (judge?.host ? [judge.model] : installed);
  const { data: entrants = [] } = useData("contests/list", { id: evaluator.id });
  const job = useLiveJob(`models:${evaluator.id}`);
  const start = useAction("contests/start", { showsError: true });
  const use = useAction("evaluators/edit", { showsError: true });
  return (
    <Dialog title="Compare models" size="wide" onClose={onClose}>
      <div className="dialog-body stack scroll">
        <p className="soft">
          Each model answers up to 100 labelled items of the train and valid splits, with this judge's prompt.
        </p>
        <OllamaProblem />
        <ModelChoices chosen={models} onChange={setChosen} />
        {entrants.length > 0 && (
          <table className="sheet-table">
            <thead>
              <tr>
                <th>Model</th>
                <th className="figure">Kappa</th>
                <th className="figure">n</th>
                <th className="figure">Errors</th>
                <th className="figure" title="What fitting it to the labels would give, by cross-validation.">
                  Once calibrated
                </th>
                <th className="figure">Items a minute</th>
                <td />
              </tr>
            </thead>
            <tbody>
              {entrants.map((e) => (
                <tr key={e.model}>
                  <td>
                    <span className="answer">{e.model}</span>
                    {e.problem && <p className="soft small">{e.problem}</p>}
                  </td>
                  <td className="figure">{kappaText(e)}</td>
                  <td className="figure">{whole(e.n)}</td>
                  <td className="figure">{whole(e.errors)}</td>
                  <td className="figure">{e.calibrated === undefined ? "–" : decimal(e.calibrated)}</td>
                  <td className="figure">{e.per_minute === undefined ? "–" : whole(Math.round(e.per_minute))}</td>
                  <td className="figure">
                    {e.model === judge?.model || e.model === `${judge?.model}:latest` ? (
                      <Badge tone="accent">In use</Badge>
                    ) : (
                      <Button
                        disabled={e.n === 0 || evaluator.draft !== undefined}
                        aria-label={`Use ${e.model}`}
                        onClick={() =>
                          judge &&
                          use.mutate({ id: evaluator.id, judge: { ...judge, model: e.model } }, { onSuccess: onClose })
                        }
                      >
                        Use
                      </Button>
                    )}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </div>
      <div className="dialog-foot stack">
        <Failure error={start.error ?? use.error} />
        {job ? (
          <JobProgress job={job} />
        ) : (
          <div className="row">
            <span className="grow soft">
              {evaluator.draft && "Save or discard your edit before you change the model."}
            </span>
            <Button
              look="primary"
              icon={Play}
              disabled={models.length === 0}
              onClick={() => start.mutate({ version_id: id, models })}
            >
              Compare
            </Button>
          </div>
        )}
      </div>
    </Dialog>
  );
}
