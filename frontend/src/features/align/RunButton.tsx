import { useMutation } from "@tanstack/react-query";
import { ChevronDown, Play, Square } from "lucide-react";
import type { ReactNode } from "react";
import { call } from "../../api/client";
import { inSplit, is, labelled } from "../../api/filters";
import { refresh, useAction } from "../../api/queries";
import { useCatalog, useLiveJob } from "../../api/state";
import type { Criterion, Evaluator, Filter } from "../../api/types";
import { splitOptions } from "../../components/ScopePicker";
import { Button } from "../../ui/Button";
import { Menu, MenuItem, MenuLine } from "../../ui/Menu";
import type { Draft } from "./useDraft";

interface RunButtonProps {
  criterion: Criterion;
  evaluator: Evaluator;
  draft: Draft;
}

/** Saves any edit as a version, and runs it on all items or some. */
export function RunButton({ criterion, evaluator, draft }: RunButtonProps): ReactNode {
  const { datasets } = useCatalog();
  const job = useLiveJob(`version:${evaluator.in_use.id}`);
  const cancel = useAction("jobs/cancel");
  const run = useMutation({
    mutationFn: async (filter: Filter | null) => {
      const version = await draft.commit();
      // The last version's run would only keep the new one waiting.
      if (job) await call("jobs/cancel", { id: job.id });
      if (filter) await call("runs/start", { version_id: version, filter });
    },
    onSettled: refresh,
  });
  if (job && !draft.edited) {
    return (
      <Button icon={Square} onClick={() => cancel.mutate({ id: job.id })}>
        Stop the run
      </Button>
    );
  }
  const parts: [string, Filter][] = [
    ["Labelled items", labelled(criterion.id)],
    ...splitOptions.map(([split, name]): [string, Filter] => [name, inSplit(split)]),
    ...(datasets.length > 1 ? datasets : []).map(({ id, name }): [string, Filter] => [
      `Dataset ${name}`,
      is({ field: "dataset" }, id),
    ]),
  ];
  return (
    <div className="split-button">
      <Button look="primary" icon={Play} busy={run.isPending} onClick={() => run.mutate({})}>
        {draft.edited ? "Save and run" : "Run"}
      </Button>
      <Menu trigger={<Button look="primary" icon={ChevronDown} aria-label="Run on some items" />}>
        {parts.map(([name, filter]) => (
          <MenuItem key={name} onSelect={() => run.mutate(filter)}>
            {name}
          </MenuItem>
        ))}
        {draft.edited && (
          <>
            <MenuLine />
            <MenuItem onSelect={() => run.mutate(null)}>Save without running</MenuItem>
          </>
        )}
      </Menu>
    </div>
  );
}
