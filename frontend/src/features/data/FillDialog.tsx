import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { useAction, useData } from "../../api/queries";
import { useCatalog, useJobFailure, useLiveJob } from "../../api/state";
import type { Slice, Written } from "../../api/types";
import { JobProgress } from "../../components/JobProgress";
import { type ModelChoice, ModelPicker, useModelOrFirst } from "../../components/ModelPicker";
import { FormDialog } from "../../ui/Dialog";
import { Field, Input, Select, TextArea } from "../../ui/Field";
import { count } from "../../ui/format";
import { Notice } from "../../ui/Notice";

interface FillDialogProps {
  slice: Slice;
  /** How many to offer to write. */
  wanted: number;
  onClose: () => void;
}

/** Has a model write test inputs like a slice's, and then has the user review them. */
export function FillDialog({ slice, wanted, onClose }: FillDialogProps): ReactNode {
  const { fields } = useCatalog().inventory;
  const inputs = fields.flatMap(({ part, name }) =>
    part === "inputs"
      ? [[name, name] as const]
      : part === "history"
        ? [["", "The conversation's last turn"] as const]
        : [],
  );
  const [input, setInput] = useState(inputs[0]?.[0] ?? "");
  const [number, setNumber] = useState(String(wanted));
  const [choice, setChoice] = useState<ModelChoice>({ model: "" });
  const model = useModelOrFirst(choice);
  const fill = useAction("slices/fill", { showsError: true });
  const job = useLiveJob(`fill:${slice.id}`);
  const failure = useJobFailure(`fill:${slice.id}`);
  const { data: written = [] } = useData("slices/waiting", { id: slice.id });
  if (written.length > 0 && !job) return <Review slice={slice} written={written} onClose={onClose} />;
  return (
    <FormDialog
      title={`Write more like “${slice.name}”`}
      submit="Write"
      ready={!job && model.model !== ""}
      action={fill}
      onSubmit={() => fill.mutate({ slice_id: slice.id, ...model, input, count: Number(number) })}
      onClose={onClose}
    >
      <p className="soft">
        A model rewrites one input of the slice's items, and you review each. They become test cases, marked as
        synthetic, in their source's split.
      </p>
      <ModelPicker value={model} onChange={setChoice} />
      <div className="row">
        <Field label="Input to write anew">
          <Select value={input} options={inputs} onChange={setInput} />
        </Field>
        <Field label="How many">
          <Input className="input short" type="number" required min={1} max={200} value={number} onChange={setNumber} />
        </Field>
      </div>
      {job ? <JobProgress job={job} /> : failure && <Notice tone="bad">{failure}</Notice>}
    </FormDialog>
  );
}

function Review({ slice, written, onClose }: { slice: Slice; written: Written[]; onClose: () => void }): ReactNode {
  const own = useCatalog().ownDatasets.map(({ name }) => name);
  const names = [...new Set([...own, "synthetic"])];
  const [dataset, setDataset] = useState(names[0] ?? "");
  const [rows, setRows] = useState(written.map((w) => ({ w, keep: true })));
  const accept = useAction("slices/accept", { showsError: true });
  const kept = rows.filter(({ keep }) => keep).map(({ w }) => w);
  const added = (n: number): void => {
    if (n > 0)
      toast.success(`Added ${count(n, "test case")} to “${dataset}”`, {
        description: "A test run gives them outputs.",
      });
    onClose();
  };
  return (
    <FormDialog
      size="wide"
      title={`Review test inputs for “${slice.name}”`}
      submit={kept.length > 0 ? `Add ${count(kept.length, "test case")}` : "Discard all"}
      action={accept}
      footnote={
        <span className="row">
          Add to
          <Select
            aria-label="Dataset"
            value={dataset}
            options={names.map((name) => [name, name])}
            onChange={setDataset}
          />
        </span>
      }
      onSubmit={() => accept.mutateAsync({ slice_id: slice.id, dataset, kept }).then(added, () => {})}
      onClose={onClose}
    >
      {rows.map(({ w, keep }, i) => (
        <div className="written" key={written[i]?.text}>
          <input
            type="checkbox"
            aria-label={`Keep input ${i + 1}`}
            checked={keep}
            onChange={(e) => setRows(rows.with(i, { w, keep: e.target.checked }))}
          />
          <TextArea
            aria-label={`Input ${i + 1}`}
            value={w.text}
            disabled={!keep}
            onChange={(text) => setRows(rows.with(i, { w: { ...w, text }, keep }))}
          />
          <p className="soft small two-lines">{`Like: ${w.original}`}</p>
        </div>
      ))}
    </FormDialog>
  );
}
