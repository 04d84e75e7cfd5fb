import { useMutation } from "@tanstack/react-query";
import { ChevronDown, Play, Square } from "lucide-react";
import type { ReactNode } from "react";
import { call } from "../../api/client";
import { inSplit, is, labelled, not } from "../../api/filters";
import { refresh, useAction } from "../../api/queries";
import { useCatalog, useLiveJob } from "../../api/state";
import type { Criterion, Evaluator, Filter } from "../../api/types";
import { splitOptions } from "../../components/ScopePicker";
import { Button } from "../../ui/Button";
import { Menu, MenuItem, MenuLine } from "../../ui/Menu";
import type { Draft } from "./useDraft";

const sample = 30;

interface Part {
  filter?: Filter;
  sample?: number;
}

interface RunButtonProps {
  criterion: Criterion;
  evaluator: Evaluator;
  draft?: Draft;
}

/** Saves any edit as a version, and runs it on all items or some. */
export function RunButton({ criterion, evaluator, draft }: RunButtonProps): ReactNode {
  const { datasets } = useCatalog();
  const job = useLiveJob(`version:${evaluator.in_use.id}`);
  const refitting = useLiveJob(`refit:${evaluator.id}`);
  const refit = useMutation({ mutationFn: async () => draft?.refit(), onSettled: refresh });
  const cancel = useAction("jobs/cancel");
  const run = useMutation({
    mutationFn: async (part: Part | null) => {
      const version = (await draft?.commit()) ?? evaluator.in_use.id;
      // The last version's run would only keep the new one waiting.
      if (job) await call("jobs/cancel", { id: job.id });
      if (part) await call("runs/start", { version_id: version, ...part });
    },
    onSettled: refresh,
  });
  const underWay = refitting ?? (draft?.edited ? undefined : job);
  if (underWay) {
    return (
      <Button icon={Square} onClick={() => cancel.mutate({ id: underWay.id })}>
        Stop the run
      </Button>
    );
  }
  // A fit belongs to the prompt that it was made for, and checks count only through one.
  const needsFit = draft?.edited && (evaluator.in_use.fit !== undefined || Boolean(draft.judge.checks?.length));
  const ofLabels: [string, Part][] = [
    [
      `A sample of ${sample} labelled items`,
      { filter: { all: [labelled(criterion.id), not(inSplit("test"))] }, sample },
    ],
    ["Labelled items", { filter: labelled(criterion.id) }],
  ];
  const parts: [string, Part][] = [
    ...(criterion.measure ? [] : ofLabels),
    ...splitOptions.map(([split, name]): [string, Part] => [name, { filter: inSplit(split) }]),
    ...(datasets.length > 1 ? datasets : []).map(({ id, name }): [string, Part] => [
      `Dataset ${name}`,
      { filter: is({ field: "dataset" }, id) },
    ]),
  ];
  return (
    <div className="split-button">
      <Button
        look="primary"
        icon={Play}
        busy={run.isPending || refit.isPending}
        onClick={() => (needsFit ? refit.mutate() : run.mutate({}))}
      >
        {needsFit ? "Save and refit" : draft?.edited ? "Save and run" : "Run"}
      </Button>
      <Menu trigger={<Button look="primary" icon={ChevronDown} aria-label="Run on some items" />}>
        {needsFit ? (
          <MenuItem onSelect={() => run.mutate({})}>Save and run without a fit</MenuItem>
        ) : (
          parts.map(([name, part]) => (
            <MenuItem key={name} onSelect={() => run.mutate(part)}>
              {name}
            </MenuItem>
          ))
        )}
        {draft?.edited && !needsFit && (
          <>
            <MenuLine />
            <MenuItem onSelect={() => run.mutate(null)}>Save without running</MenuItem>
          </>
        )}
      </Menu>
    </div>
  );
}
