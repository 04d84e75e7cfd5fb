import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { disagrees } from "../api/filters";
import { useAction, useData } from "../api/queries";
import { useCatalog } from "../api/state";
import type { Filter, Scope } from "../api/types";
import { FormDialog } from "../ui/Dialog";
import { Checkbox, Field, Input, Select, Tabs } from "../ui/Field";
import { count } from "../ui/format";
import { useSettled } from "../ui/hooks";
import { AnnotatorsField, CriteriaChoice, namesIn } from "./BatchFields";
import { hasKappa } from "./rubric";
import { ScopePicker, useScopeFilters } from "./ScopePicker";

interface CollectDialogProps {
  name?: string;
  criterion?: number;
  /** The items that the screen behind has chosen. */
  chosen?: Filter;
  /** Stays on that screen afterwards. */
  stay?: boolean;
  onClose: () => void;
}

const dealings = [
  ["divide", "Divide equally"],
  ["everyone", "Everyone gets all"],
] as const;

/** Hands a batch of items to annotators. */
export function CollectDialog({ name: suggested, criterion, chosen, stay, onClose }: CollectDialogProps): ReactNode {
  const { active } = useCatalog();
  const navigate = useNavigate();
  const { data: batches = [] } = useData("batches/list", {});
  const [name, setName] = useState("");
  const [criteria, setCriteria] = useState(
    criterion ? [criterion] : active.asked.filter((c) => hasKappa(c) && !c.slice_id).map(({ id }) => id),
  );
  const [golden, setGolden] = useState(false);
  const [source, setSource] = useState(chosen ? "chosen" : "unlabelled");
  const [scope, setScope] = useState<Scope>({});
  const [sample, setSample] = useState("");
  const [people, setPeople] = useState<string>();
  const [dealing, setDealing] = useState<"divide" | "everyone">(stay ? "everyone" : "divide");
  const [overlap, setOverlap] = useState("20");

  const names = people ?? batches[0]?.members.map(({ annotator }) => annotator).join(", ") ?? "";
  const annotators = namesIn(names);
  const judges = active.evaluators.filter((e) => criteria.includes(e.criterion_id));
  const from = source === "chosen" && chosen ? [chosen] : Number(source) ? [disagrees(Number(source))] : [];
  const fallback = `${suggested ?? "Batch"} ${batches.length + 1}`;
  const wanted = {
    name: name.trim() || fallback,
    criteria,
    golden,
    annotators,
    filter: { all: [...from, ...useScopeFilters(scope)] },
    unlabelled: source === "unlabelled",
    sample: Math.floor(Number(sample)),
    everyone: dealing === "everyone",
    overlap: Math.floor(Number(overlap)),
  };
  const { data: plan } = useData("batches/preview", JSON.parse(useSettled(JSON.stringify(wanted), 200)), {
    keep: true,
  });
  const add = useAction("batches/add", { showsError: true });
  const created = (): void => {
    onClose();
    if (stay) toast.success(`“${wanted.name}” is waiting under Label, in Batches`);
    else navigate({ to: "/label/batches" });
  };
  const criterionOf = (id: number): string => active.asked.find((c) => c.id === id)?.name ?? "";

  return (
    <FormDialog
      title="Collect ground truth"
      submit="Make the batch"
      action={add}
      ready={criteria.length > 0 && annotators.length > 0}
      footnote={plan && `${count(plan.items, "item")}${annotators.length > 1 ? `, up to ${plan.each} each` : ""}`}
      onSubmit={() => add.mutate(wanted, { onSuccess: created })}
      onClose={onClose}
    >
      <Field label="Name of the batch">
        <Input data-first value={name} placeholder={fallback} onChange={setName} />
      </Field>
      <CriteriaChoice ids={criteria} onChange={setCriteria}>
        <Checkbox checked={golden} onChange={setGolden}>
          A golden response for each item, which becomes its reference
        </Checkbox>
      </CriteriaChoice>
      <fieldset className="stack tight" aria-label="Items">
        <span className="field-label">Items</span>
        <div className="row">
          <Select
            className="input grow"
            aria-label="Which items"
            value={source}
            options={[
              ...(chosen ? [["chosen", "Those that you have chosen"] as const] : []),
              ["unlabelled", "Those without ground truth"],
              ["all", "All"],
              ...judges.map(
                (e) => [String(e.in_use.id), `Where “${e.name}” disagrees on ${criterionOf(e.criterion_id)}`] as const,
              ),
            ]}
            onChange={setSource}
          />
          <ScopePicker scope={scope} onChange={setScope} />
        </div>
        <div className="row soft">
          Take a random sample of
          <Input
            className="input short"
            type="number"
            min={1}
            aria-label="Size of the sample"
            placeholder="all"
            value={sample}
            onChange={setSample}
          />
        </div>
        {Number(source) > 0 && (
          <p className="soft small">Picked by score, so these labels stay out of headline figures.</p>
        )}
      </fieldset>
      <AnnotatorsField names={names} onChange={setPeople} />
      {annotators.length > 1 && (
        <div className="row">
          <Tabs label="How to share them out" value={dealing} options={dealings} onChange={setDealing} />
          {dealing === "divide" && (
            <span className="row soft">
              <Input
                className="input short"
                type="number"
                min={0}
                max={100}
                aria-label="Overlap"
                value={overlap}
                onChange={setOverlap}
              />
              % go to a second person too
            </span>
          )}
        </div>
      )}
    </FormDialog>
  );
}
