import { useMutation } from "@tanstack/react-query";
import { Link, useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { call } from "../../api/client";
import { refresh, useData } from "../../api/queries";
import { useCatalog } from "../../api/state";
import { useCommand } from "../../components/commands";
import { EvaluatorChoice } from "../../components/EvaluatorChoice";
import { HostMark } from "../../components/ModelPicker";
import { FormDialog } from "../../ui/Dialog";
import { Field, Input, Select, Tabs } from "../../ui/Field";
import { Notice } from "../../ui/Notice";

const sources = [
  ["prompt", "A prompt", "Run"],
  ["file", "A file", "Choose the file…"],
  ["items", "Items here", "Make runs"],
  ["program", "My program", "Make a key"],
] as const;

/** Starts a test run, of the prompt that is given or of anything else. */
export function NewRun({ target, onClose }: { target?: string; onClose: () => void }): ReactNode {
  const { datasets, ownDatasets: own, inventory, runs, slices } = useCatalog();
  const command = useCommand();
  const navigate = useNavigate();
  const prompts = useData("prompts/list", {}).data?.filter(({ versions }) => versions.length > 0) ?? [];
  const versions = prompts.flatMap(({ target, versions }) =>
    versions.toReversed().map(({ id, number, template }) => ({
      id,
      target,
      number,
      host: template.host,
      name: `${target.slice("prompt:".length)} v${number}`,
    })),
  );
  const [chosenSource, setSource] = useState<(typeof sources)[number][0]>();
  const source = chosenSource ?? (versions.length > 0 ? "prompt" : "file");
  const [versionID, setVersion] = useState<number>();
  const version =
    versions.find(({ id }) => id === versionID) ?? versions.find((v) => v.target === target) ?? versions[0];
  const offered = source === "items" ? own : [...own, ...datasets.filter((d) => !own.includes(d))];
  const lastUsed = datasets.find(({ id }) => id === runs.findLast((run) => run.cases_from)?.cases_from)?.name;
  const [chosenDataset, setDataset] = useState(lastUsed);
  const dataset = (offered.find(({ name }) => name === chosenDataset) ?? offered[0])?.name ?? "";
  const [by, setBy] = useState("");
  const [name, setName] = useState("");
  const stem = version?.name ?? "";
  const freeName = [stem, ...datasets.map((_, i) => `${stem} (${i + 2})`)].find(
    (n) => !datasets.some((d) => d.name.toLowerCase() === n.toLowerCase()),
  );
  const { data: defaults = [] } = useData("testruns/defaults", {
    target: source === "prompt" ? (version?.target ?? "") : "",
  });
  const [chosenEvaluators, setEvaluators] = useState<number[]>();
  const evaluators = chosenEvaluators ?? defaults;

  const start = useMutation({
    mutationFn: async () => {
      if (source === "file") return command("import", "run");
      if (source === "program") return navigate({ to: "/settings" });
      const wanted = {
        name: name.trim() || (freeName ?? ""),
        dataset,
        evaluators,
        target: version?.target,
        prompt_version: version?.number,
      };
      const made =
        source === "items"
          ? await call("testruns/divide", { dataset, by, evaluators })
          : [await call("testruns/create", { ...wanted, source })];
      if (source === "prompt" || evaluators.length > 0 || slices.some(({ version_id }) => version_id))
        await call("testruns/start", { run_ids: made.map(({ id }) => id) });
      await refresh();
      await navigate({ to: "/runs" });
    },
    onSuccess: onClose,
    meta: { showsError: true },
  });
  const cases = (
    <Field label={source === "items" ? "Dataset" : "Cases"}>
      <Select value={dataset} options={offered.map(({ name }) => [name, name])} onChange={setDataset} />
    </Field>
  );
  return (
    <FormDialog
      title="New test run"
      submit={sources.find(([value]) => value === source)?.[2] ?? ""}
      ready={source !== "prompt" || version !== undefined}
      action={start}
      onSubmit={start.mutate}
      onClose={onClose}
    >
      <div className="row">
        <span className="field-label">Outputs from</span>
        <Tabs
          label="Outputs from"
          value={source}
          options={sources.map(([value, words]) => [value, words] as const)}
          onChange={setSource}
        />
      </div>
      {source === "prompt" &&
        (version ? (
          <>
            <Field label="Prompt" hint={<HostMark host={version.host} />}>
              <Select value={version.id} options={versions.map(({ id, name }) => [id, name])} onChange={setVersion} />
            </Field>
            {cases}
            <Field label="Name">
              <Input placeholder={freeName} value={name} onChange={setName} />
            </Field>
            <EvaluatorChoice ids={evaluators} onChange={setEvaluators} />
          </>
        ) : (
          <Notice>
            {"There is no prompt yet. "}
            <Link className="link" to="/runs/prompts">
              Add your product's prompt
            </Link>
          </Notice>
        ))}
      {source === "file" && (
        <p className="soft">
          Import your product's outputs. Each row finds its case by its inputs or its id, and any labels come along.
        </p>
      )}
      {source === "items" && (
        <>
          <p className="soft">
            If the benchmark has outputs of several systems or prompts already, each can become a run.
          </p>
          {cases}
          <Field label="One run for each value of">
            <Select
              value={by}
              options={[
                ["", "Nothing: make it one run"],
                ...inventory.fields.filter(({ part }) => part === "metadata").map(({ name }) => [name, name] as const),
              ]}
              onChange={setBy}
            />
          </Field>
          <EvaluatorChoice ids={evaluators} onChange={setEvaluators} />
        </>
      )}
      {source === "program" && (
        <>
          <p className="soft">
            Your program asks for the cases, and sends back its outputs. The run then shows here. It needs a key, from
            Settings.
          </p>
          <pre className="run-calls">
            {[
              `POST /v1/test-runs             {"name": "new", "dataset": ${JSON.stringify(dataset)}}`,
              'POST /v1/test-runs/ID/outputs  {"outputs": [{"case_id": 1, "output": "…"}]}',
              "POST /v1/test-runs/ID/finish",
            ].join("\n")}
          </pre>
        </>
      )}
    </FormDialog>
  );
}
