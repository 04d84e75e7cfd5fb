import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { toast } from "sonner";
import { call, type Output } from "../../api/client";
import { refresh, useAction, useData } from "../../api/queries";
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
import { ImportProgress } from "./ImportProgress";
import { OwnWords } from "./OwnWords";
import { BadRows, ReadingOptions, withoutFlags } from "./ReadingOptions";
import "./importing.css";

function announce({ id, items, labels, scores, known, skipped }: Output<"import/run">): void {
  const notes = [
    known > 0 && `${count(known, "row")} had been imported before.`,
    skipped > 0 && `Left out ${count(skipped, "row")}.`,
  ];
  const undo = (): unknown => call("import/undo", { id }).then(refresh, (error: Error) => toast.error(error.message));
  toast.success(`Added ${count(items, "item")}, ${count(labels, "label")} and ${count(scores, "score")}`, {
    id: "imported",
    description: notes.filter(Boolean).join(" "),
    action: id ? { label: "Undo", onClick: undo } : undefined,
  });
}

function contents(preview: ImportPreview): string {
  const created = preview.new_criteria.map(({ name, type }) => `${name} (${typeNames[type].toLowerCase()})`);
  const counts = `${count(preview.count, preview.answers ? "row" : preview.cases ? "test case" : "item")}, ${count(preview.labels, "label")}, ${count(preview.scores, "score")}.`;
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
  const criteria =
    files.length > 1
      ? (files.find(({ name }) => /criteria.*\.json$/i.test(name)) ?? files.find(({ name }) => /\.json$/i.test(name)))
      : undefined;
  const [file = { id: "", name: "" }, ...others] = files.filter((offered) => offered !== criteria);
  // Its Undo would lie over this dialog's Import.
  useEffect(() => void toast.dismiss("imported"), []);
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
  const cancel = useAction("import/cancel");
  const checked = plan === settledPlan && !isFetching;
  const problem = (run.error ?? error)?.message ?? preview?.problem ?? "";
  const change = (next: Plan): void => {
    run.reset();
    setPlan(next);
  };
  const reading = { preview, plan, problem, onChange: change };
  // The plan may name only some columns.
  const columns =
    preview?.columns.map((column) => plan.columns?.find(({ name }) => name === column.name) ?? column) ?? [];
  // The list of rows says it better.
  const listed = preview?.faults.includes(problem) && `${count(preview.bad_rows, "row")} cannot be read as planned.`;

  return (
    <FormDialog
      size="wide"
      title={`Import ${file.name}`}
      submit="Import"
      action={{ isPending: run.isPending, error: problem ? new Error(listed || withoutFlags(problem)) : null }}
      ready={checked && preview?.problem === ""}
      footnote={
        run.isPending || isFetching ? <ImportProgress file={file.id} /> : preview?.problem === "" && contents(preview)
      }
      onSubmit={run.mutate}
      onClose={() => {
        cancel.mutate({ file: file.id });
        onClose();
      }}
    >
      {others.length > 0 && (
        <Notice tone="warn">Files are imported one at a time. Bring the others after this one.</Notice>
      )}
      {!preview && !error && <Waiting />}
      {!preview && <ReadingOptions {...reading} />}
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
            <ReadingOptions {...reading} />
          </div>
          {preview.tool && (
            <Notice tone="accent">{`Recognised as ${preview.tool}.${preview.answers ? " Each row's answers go to the item that has its id, so import the runs or traces first." : ""}`}</Notice>
          )}
          <OwnWords
            words={preview.words}
            meanings={plan.meanings ?? []}
            onChange={(meanings) => change({ ...plan, meanings })}
          />
          <BadRows {...reading} />
          {criteria && <p className="soft">{`${criteria.name} defines the criteria.`}</p>}
          {preview.native ? (
            <FirstRows preview={preview} />
          ) : (
            <Columns
              preview={preview}
              columns={columns}
              onChange={(columns) => change({ ...plan, sheet: preview.sheet, columns })}
            />
          )}
          {(plan.cases ||
            (!preview.cases &&
              !preview.answers &&
              !columns.some(({ role }) => role === "output" || role === "undecided"))) && (
            <Checkbox checked={plan.cases ?? false} onChange={(cases) => change({ ...plan, cases })}>
              The rows are test cases: a test run will give them outputs
            </Checkbox>
          )}
        </>
      )}
    </FormDialog>
  );
}
