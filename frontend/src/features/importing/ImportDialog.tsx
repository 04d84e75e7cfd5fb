import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { call, type Output } from "../../api/client";
import { refresh, useData } from "../../api/queries";
import { useAppState } from "../../api/state";
import type { ImportPreview, OfferedFile, Plan } from "../../api/types";
import { typeNames } from "../../components/rubric";
import { FormDialog } from "../../ui/Dialog";
import { Checkbox, Field, Input, Select } from "../../ui/Field";
import { count } from "../../ui/format";
import { useSettled } from "../../ui/hooks";
import { Notice } from "../../ui/Notice";
import { Waiting } from "../../ui/Page";
import { Columns, FirstRows } from "./Columns";
import "./importing.css";

function announce({ items, labels, scores, known }: Output<"import/run">): void {
  const description = known > 0 ? `${count(known, "row")} had been imported before.` : undefined;
  toast.success(`Added ${count(items, "item")}, ${count(labels, "label")} and ${count(scores, "score")}`, {
    description,
  });
}

function contents(preview: ImportPreview): string {
  const created = preview.new_criteria.map(({ name, type }) => `${name} (${typeNames[type].toLowerCase()})`);
  const counts = `${count(preview.count, "item")}, ${count(preview.labels, "label")}, ${count(preview.scores, "score")}.`;
  return created.length > 0 ? `${counts} New criteria: ${created.join(", ")}.` : counts;
}

export interface ImportProps {
  files: OfferedFile[];
  /** Starts with the file taken as a test run's outputs. */
  asRun: boolean;
  onClose: () => void;
}

/** A file's preview and import. A .json file beside it defines its criteria. With no benchmark open, one is made. */
export function ImportDialog({ files, asRun, onClose }: ImportProps): ReactNode {
  const first = !useAppState().benchmark;
  const criteria = files.length > 1 ? files.find(({ name }) => /\.json$/i.test(name)) : undefined;
  const [file = { id: "", name: "" }, ...others] = files.filter((offered) => offered !== criteria);
  const stem = file.name.replace(/\.[^.]*$/, "");
  const [name, setName] = useState("");
  const datasets = useData("catalog", {}, { enabled: !first }).data?.datasets ?? [];
  // For a test run, the dataset whose cases it answers, which may be none.
  const [answers, setAnswers] = useState(asRun ? (datasets[0]?.name ?? "") : undefined);
  const testRun =
    answers === undefined ? undefined : ({ name: name.trim() || stem, source: "items", dataset: answers } as const);
  const [plan, setPlan] = useState<Plan>({});
  const settledPlan = useSettled(plan, 250);
  const chosen = { file: file.id, criteria: criteria?.id };

  const {
    data: preview,
    error,
    isFetching,
  } = useQuery({
    queryKey: ["preview", chosen, settledPlan],
    queryFn: () => call(first ? "import/preview-first" : "import/preview", { ...chosen, plan: settledPlan }),
    placeholderData: keepPreviousData,
  });
  const run = useMutation({
    mutationFn: () =>
      first
        ? call("import/run-first", { ...chosen, plan, name: name.trim() || stem })
        : call("import/run", { ...chosen, plan, dataset: name.trim(), run: testRun }),
    onSuccess: async (result) => {
      await refresh();
      announce(result);
      onClose();
    },
    meta: { showsError: true },
  });
  const checked = plan === settledPlan && !isFetching;

  return (
    <FormDialog
      size="wide"
      title={`Import ${file.name}`}
      submit="Import"
      action={{
        isPending: run.isPending,
        error: run.error ?? error ?? (preview?.problem ? new Error(preview.problem) : null),
      }}
      ready={checked && preview?.problem === ""}
      footnote={preview?.problem === "" && contents(preview)}
      onSubmit={run.mutate}
      onClose={onClose}
    >
      {others.length > 0 && (
        <Notice tone="warn">Files are imported one at a time. Bring the others after this one.</Notice>
      )}
      {!preview && !error && <Waiting />}
      {preview && (
        <>
          <div className="import-options">
            <Field
              label={first ? "Name of the new benchmark" : testRun ? "Name of the test run" : "Add to the dataset"}
            >
              <Input autoFocus value={name} placeholder={stem} onChange={setName} />
            </Field>
            {datasets.length > 0 && (
              <Field label="The rows are">
                <Select
                  value={answers === undefined ? -2 : datasets.findIndex((d) => d.name === answers)}
                  options={[
                    [-2, "Items"],
                    ...datasets.map((d, i) => [i, `A test run of “${d.name}”`] as const),
                    [-1, "A test run with cases of its own"],
                  ]}
                  onChange={(i) => setAnswers(i === -2 ? undefined : (datasets[i]?.name ?? ""))}
                />
              </Field>
            )}
            {preview.sheets.length > 1 && (
              <Field label="Sheet">
                <Select
                  value={plan.sheet ?? preview.sheet}
                  options={preview.sheets.map((sheet) => [sheet, sheet])}
                  onChange={(sheet) => setPlan({ sheet })}
                />
              </Field>
            )}
          </div>
          {criteria && <p className="soft">{`${criteria.name} defines the criteria.`}</p>}
          {preview.native ? (
            <FirstRows preview={preview} />
          ) : (
            <Columns
              preview={preview}
              columns={plan.columns ?? preview.columns}
              onChange={(columns) => {
                run.reset();
                setPlan({ ...plan, sheet: preview.sheet, columns });
              }}
            />
          )}
          {(plan.cases || !(plan.columns ?? preview.columns).some(({ role }) => role === "output")) && (
            <Checkbox checked={plan.cases ?? false} onChange={(cases) => setPlan({ ...plan, cases })}>
              The rows are test cases: a test run will give them outputs
            </Checkbox>
          )}
        </>
      )}
    </FormDialog>
  );
}
