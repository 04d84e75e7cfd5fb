import { type ReactNode, useState } from "react";
import { useAction, useData } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Criterion, Rubric } from "../../api/types";
import { RubricEditor } from "../../components/RubricEditor";
import { rubricOf, typeNames } from "../../components/rubric";
import { FormDialog } from "../../ui/Dialog";
import { Field, Input, Select, Tabs } from "../../ui/Field";

const types = (["yes_no", "scale", "multi_select", "text"] as const).map((type) => [type, typeNames[type]] as const);

const firstAnswers: Record<Rubric["type"], string[]> = {
  yes_no: ["No", "Yes"],
  scale: ["", "", "", "", ""],
  multi_select: ["", ""],
  text: [],
  number: [],
};

const holding = [
  [true, "Yes: the meaning is the same."],
  [false, "No: set them aside, and ask for the items again."],
] as const;

function blank(type: Rubric["type"]): Omit<Rubric, "question"> {
  return { type, min: 1, answers: firstAnswers[type].map((name) => ({ name, meaning: "" })) };
}

/** Edits a criterion, or adds one where none is given. */
export function CriterionDialog({ criterion, onClose }: { criterion?: Criterion; onClose: () => void }): ReactNode {
  const answered = Boolean(useCatalog().labelled[criterion?.id ?? 0]);
  const inBatch = useData("batches/list", {}).data?.some((b) => b.criteria.includes(criterion?.id ?? 0));
  const [name, setName] = useState(criterion?.name ?? "");
  const [rubric, setRubric] = useState<Rubric>(criterion ? rubricOf(criterion) : { question: "", ...blank("yes_no") });
  const { slices } = useCatalog();
  const [slice, setSlice] = useState(criterion?.slice_id ?? 0);
  const [hold, setHold] = useState<boolean>();
  const reworded =
    (answered || inBatch) && criterion && JSON.stringify(rubricOf(rubric)) !== JSON.stringify(rubricOf(criterion));
  const add = useAction("criteria/add", { showsError: true });
  const edit = useAction("criteria/edit", { showsError: true });
  const save = (): void => {
    const answers = rubric.answers?.filter((a) => rubric.type !== "multi_select" || a.name.trim() || a.meaning.trim());
    const wanted = { name, rubric: { ...rubric, answers }, slice_id: slice };
    if (criterion)
      edit.mutate({ id: criterion.id, ...wanted, labels_hold: reworded ? hold : undefined }, { onSuccess: onClose });
    else add.mutate(wanted, { onSuccess: onClose });
  };
  return (
    <FormDialog
      title={criterion ? "Edit criterion" : "Add a criterion"}
      submit={criterion ? "Save" : "Add"}
      action={criterion ? edit : add}
      footnote={answered && "Existing labels are kept."}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Name">
        <Input data-first placeholder="correct" value={name} onChange={setName} />
      </Field>
      {!answered && (
        <div className="row">
          <Tabs
            label="Type"
            value={rubric.type}
            options={types}
            onChange={(type) => type !== rubric.type && setRubric({ ...rubric, ...blank(type) })}
          />
        </div>
      )}
      <RubricEditor rubric={rubric} onChange={setRubric} />
      {slices.length > 0 && (
        <Field label="Applies to">
          <Select
            value={slice}
            options={[
              [0, "All items"],
              ...slices.filter((s) => !s.archived || s.id === slice).map(({ id, name }) => [id, name] as const),
            ]}
            onChange={setSlice}
          />
        </Field>
      )}
      {criterion && criterion.labels_from > 1 && !reworded && (
        <p className="soft small">
          {"Labels from before its meaning changed are set aside. "}
          <button
            type="button"
            className="link"
            onClick={() => edit.mutate({ id: criterion.id, labels_hold: true }, { onSuccess: onClose })}
          >
            Count them again
          </button>
        </p>
      )}
      {reworded && (
        <fieldset className="notice tone-warn stack tight" aria-label="Existing labels">
          <strong>Do the existing labels still hold?</strong>
          {holding.map(([value, words]) => (
            <label className="row" key={words}>
              <input type="radio" name="hold" required checked={hold === value} onChange={() => setHold(value)} />
              {words}
            </label>
          ))}
        </fieldset>
      )}
    </FormDialog>
  );
}
