import { type ReactNode, useState } from "react";
import { useAction } from "../../api/queries";
import { useAppState, useCatalog } from "../../api/state";
import type { Automation } from "../../api/types";
import { AddFilter } from "../../components/AddFilter";
import { AnnotatorsField, CriteriaChoice, namesIn } from "../../components/BatchFields";
import { Conditions } from "../../components/Conditions";
import { EvaluatorChoice } from "../../components/EvaluatorChoice";
import { hasKappa } from "../../components/rubric";
import { FormDialog } from "../../ui/Dialog";
import { Checkbox, Field, Input, NumberInput, Select, Tabs } from "../../ui/Field";
import { LineFields } from "./LineFields";
import { useWebhooks } from "./Webhooks";

const actions = [
  ["batch", "Add matches to a batch, for people to label"],
  ["dataset", "Add matches to a dataset"],
  ["evaluators", "Run evaluators on matches"],
  ["webhook", "Tell a webhook of matches"],
  ["alert", "Alert when a rate crosses a line"],
  ["spot_check", "Hand out a random spot check, regularly"],
] as const;

const units = [
  ["step", "The step that matches"],
  ["session", "Its whole session"],
] as const;

const periods = [
  ["week", "every week"],
  ["month", "every month"],
] as const;

export function AutomationDialog({ automation, onClose }: { automation: Automation; onClose: () => void }): ReactNode {
  const { active, ownDatasets } = useCatalog();
  const me = useAppState().preferences.annotator;
  const webhooks = useWebhooks().data ?? [];
  const [a, setA] = useState({
    criteria: active.asked.filter((c) => hasKappa(c) && !c.slice_id).map(({ id }) => id),
    line: { evaluator_id: 0, above: true, value: 0.05, minutes: 60, fewest: 20 },
    every: "week" as const,
    size: 20,
    earlier: false,
    ...automation,
  });
  const [people, setPeople] = useState(automation.annotators?.join(", ") ?? me);
  const change = (edit: Partial<typeof a>): void => setA({ ...a, ...edit });
  const save = useAction("automations/save", { showsError: true });
  const { action } = a;
  const where = a.filter?.all ?? [];
  const clocked = action === "alert" || action === "spot_check";
  const webhook = a.webhook || (action === "webhook" ? webhooks[0]?.name : "");
  return (
    <FormDialog
      title={a.id ? `Edit “${automation.name}”` : "New automation"}
      submit="Save"
      action={save}
      onSubmit={() => save.mutate({ ...a, webhook, annotators: namesIn(people) }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Field label="Name">
        <Input data-first required value={a.name} onChange={(name) => change({ name })} />
      </Field>
      <Field label="What it does">
        <Select value={action} options={actions} onChange={(action) => change({ action })} />
      </Field>
      <fieldset className="stack tight">
        <legend className="field-label">{clocked ? "Among" : "Matches are"}</legend>
        <div className="row wrap">
          {where.length === 0 && <span className="soft">All live traffic</span>}
          <Conditions where={where} onChange={(all) => change({ filter: { all } })} />
          <AddFilter label="Add a condition" onAdd={(more) => change({ filter: { all: [...where, more] } })} />
        </div>
      </fieldset>
      {!clocked && (
        <div className="row">
          <span className="field-label">Act on</span>
          <Tabs
            label="Act on"
            value={a.whole_sessions ? "session" : "step"}
            options={units}
            onChange={(unit) => change({ whole_sessions: unit === "session" })}
          />
        </div>
      )}
      {action === "dataset" && (
        <>
          <Field label="Dataset" hint="A new one, or one that you have. Retention never removes its items.">
            <Input required list="datasets" value={a.dataset ?? ""} onChange={(dataset) => change({ dataset })} />
          </Field>
          <datalist id="datasets">
            {ownDatasets.map(({ id, name }) => (
              <option key={id} value={name} />
            ))}
          </datalist>
        </>
      )}
      {action === "evaluators" && (
        <EvaluatorChoice ids={a.evaluators ?? []} onChange={(evaluators) => change({ evaluators })} />
      )}
      {action === "spot_check" && (
        <div className="row">
          Take
          <NumberInput
            aria-label="Records"
            min={1}
            max={1000}
            step={1}
            value={a.size}
            onChange={(size) => change({ size })}
          />
          records at random
          <Select aria-label="How often" value={a.every} options={periods} onChange={(every) => change({ every })} />
        </div>
      )}
      {(action === "batch" || action === "spot_check") && (
        <>
          <CriteriaChoice ids={a.criteria} onChange={(criteria) => change({ criteria })} />
          <AnnotatorsField names={people} onChange={setPeople} />
        </>
      )}
      {action === "alert" && <LineFields line={a.line} onChange={(line) => change({ line })} />}
      {(clocked || action === "webhook") && (
        <Field
          label="Webhook"
          hint={
            webhooks.length > 0
              ? "It gets figures and ids, and none of an item's text."
              : "You have none yet. Add one at the foot of this page."
          }
        >
          <Select
            value={webhook ?? ""}
            options={[
              ...(clocked ? [["", "None: show it here only"] as const] : []),
              ...webhooks.map(({ name }) => [name, name] as const),
            ]}
            onChange={(webhook) => change({ webhook })}
          />
        </Field>
      )}
      {!clocked && (
        <Checkbox checked={a.earlier} onChange={(earlier) => change({ earlier })}>
          Act on the traffic so far too
        </Checkbox>
      )}
    </FormDialog>
  );
}
