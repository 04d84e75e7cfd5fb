import { type ReactNode, useState } from "react";
import { useAction, useData } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Criterion, Evaluator } from "../../api/types";
import { useServerModels } from "../../components/ModelPicker";
import { ModelChoices } from "../../components/Models";
import { FormDialog } from "../../ui/Dialog";
import { Checkbox, Field, Select } from "../../ui/Field";
import { Notice } from "../../ui/Notice";
import { isBaseline } from "./Yardsticks";

const budgets = [
  [2, "2 minutes"],
  [5, "5 minutes"],
  [15, "15 minutes"],
  [60, "1 hour"],
  [480, "8 hours"],
] as const;

const steps = [
  ["examples", "Labelled items as examples", true],
  ["rewrite", "Rules drawn from disagreements and notes", true],
  ["checklist", "A checklist of narrower questions", true],
  ["evaluators", "Other evaluators' scores", false],
  ["embeddings", "Embeddings, if such a model is installed", true],
  ["text", "Text signals, such as length and overlap", false],
] as const;

interface AlignSetupProps {
  criterion: Criterion;
  evaluator?: Evaluator;
  withModels: boolean;
  onReport: () => void;
  onClose: () => void;
}

export function AlignSetup({ criterion, evaluator: shown, withModels, onReport, onClose }: AlignSetupProps): ReactNode {
  const evaluator = shown && isBaseline(shown) ? undefined : shown;
  const judge = evaluator?.in_use.judge;
  const { names } = useServerModels(judge?.host);
  // Another server may list hundreds of models, and charge for each.
  const installed = judge?.host ? [judge.model] : names;
  const [chosen, setChosen] = useState<string[]>();
  const models = chosen ?? (withModels && (judge || !evaluator) ? installed : []);
  const [minutes, setMinutes] = useState(15);
  const [writer, setWriter] = useState("");
  const [without, setWithout] = useState<string[]>([]);
  const [imported, setImported] = useState(false);
  const hasImported = useCatalog().active.evaluators.some(
    (e) => e.criterion_id === criterion.id && e.kind === "client",
  );
  const { data: last } = useData("align/report", { id: criterion.id });
  const start = useAction("align/start", { showsError: true });
  const modelled = models.length > 0;
  const params = {
    criterion_id: criterion.id,
    evaluator_id: evaluator?.id,
    models,
    no_model: !modelled,
    minutes,
    writer,
    without,
    imported,
  };
  return (
    <FormDialog
      title={evaluator ? `Align “${evaluator.name}” with the labels` : `Find an evaluator for “${criterion.name}”`}
      submit="Start"
      action={start}
      footnote={
        last?.best && (
          <button type="button" className="link" onClick={onReport}>
            See the last result
          </button>
        )
      }
      onSubmit={() => start.mutate(params, { onSuccess: onReport })}
      onClose={onClose}
    >
      <p className="soft">
        Assize tries each improvement on the train and valid splits, keeps what helps, and then measures the result once
        on the test split. {evaluator && "Nothing is put in use until you accept it."}
      </p>
      {evaluator?.draft && <Notice tone="warn">It starts from the version in use, not from your unsaved edit.</Notice>}
      {installed.length > 0 && (
        <div className="stack tight">
          <span className="field-label">Models to race</span>
          <ModelChoices chosen={models} onChange={setChosen} />
        </div>
      )}
      {modelled ? (
        <div className="align-budget">
          <Field label="Time to search" hint="Scoring the test split comes after.">
            <Select value={minutes} options={budgets} onChange={setMinutes} />
          </Field>
          <Field label="Rules and checks are written by" hint="A larger model writes better ones.">
            <Select
              value={writer}
              options={[["", "The judge's model"], ...installed.map((name) => [name, name] as const)]}
              onChange={setWriter}
            />
          </Field>
        </div>
      ) : (
        <Notice>
          With no model, it learns from the text and from scores that are already here. That takes seconds.
        </Notice>
      )}
      {(modelled || evaluator) && (
        <fieldset className="stack tight" aria-label="Steps">
          <span className="field-label">Besides calibration, try</span>
          {steps
            .filter(([, , needsModel]) => modelled || !needsModel)
            .map(([step, words]) => (
              <Checkbox
                key={step}
                checked={!without.includes(step)}
                onChange={(on) => setWithout(on ? without.filter((other) => other !== step) : [...without, step])}
              >
                {words}
              </Checkbox>
            ))}
          {judge && hasImported && !without.includes("evaluators") && (
            <Checkbox checked={imported} onChange={setImported}>
              Imported scores, which each new item will then need too
            </Checkbox>
          )}
        </fieldset>
      )}
    </FormDialog>
  );
}
