import { useMutation } from "@tanstack/react-query";
import { Link, useNavigate } from "@tanstack/react-router";
import { Archive, CircleAlert, Ellipsis, Gauge, LoaderCircle, Pencil, Tag } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call } from "../../api/client";
import { inDataset } from "../../api/filters";
import { refresh, useAction, useData } from "../../api/queries";
import { useLiveJob } from "../../api/state";
import type { Run } from "../../api/types";
import { EvaluatorChoice } from "../../components/EvaluatorChoice";
import { Button, IconButton } from "../../ui/Button";
import { Dialog, FormDialog } from "../../ui/Dialog";
import { Field, Input } from "../../ui/Field";
import { count, whole } from "../../ui/format";
import { Menu, MenuItem, MenuLine } from "../../ui/Menu";

const mostListed = 50;

/** A run's state, and what can be done with it. */
export function RunActions({ run, earlier }: { run: Run; earlier?: Run }): ReactNode {
  const navigate = useNavigate();
  const busy = useLiveJob(`testrun:${run.id}`) !== undefined;
  const edit = useAction("testruns/edit");
  const [dialog, setDialog] = useState<"edit" | "missing">();
  const close = (): void => setDialog(undefined);
  return (
    <div className="row">
      {busy && <LoaderCircle className="spin soft" role="img" aria-hidden={false} aria-label="Under way" />}
      {run.missing > 0 && !busy && (
        <button type="button" className="badge tone-warn" onClick={() => setDialog("missing")}>
          <CircleAlert />
          {`${whole(run.missing)} missing`}
        </button>
      )}
      {earlier && (
        <Link
          className="button"
          to="/runs/compare"
          search={{ from: earlier.id, to: run.id }}
          aria-label={`Compare ${run.name} with ${earlier.name}`}
        >
          Compare
        </Link>
      )}
      <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${run.name}`} />}>
        <MenuItem icon={Gauge} onSelect={() => navigate({ to: "/", search: { dataset: run.name } })}>
          Its overview
        </MenuItem>
        <MenuItem
          icon={Tag}
          onSelect={() => navigate({ to: "/label", search: { where: [inDataset(run.dataset_id)] } })}
        >
          Label its outputs
        </MenuItem>
        <MenuItem icon={Pencil} onSelect={() => setDialog("edit")}>
          Name and evaluators…
        </MenuItem>
        <MenuLine />
        <MenuItem icon={Archive} onSelect={() => edit.mutate({ id: run.id, archived: true })}>
          Archive
        </MenuItem>
      </Menu>
      {dialog === "edit" && <EditRun run={run} busy={busy} onClose={close} />}
      {dialog === "missing" && <Missing run={run} onClose={close} />}
    </div>
  );
}

function EditRun({ run, busy, onClose }: { run: Run; busy: boolean; onClose: () => void }): ReactNode {
  const [name, setName] = useState(run.name);
  const [evaluators, setEvaluators] = useState(run.evaluators);
  const save = useMutation({
    mutationFn: async () => {
      await call("testruns/edit", { id: run.id, name, evaluators });
      if (!busy) await call("testruns/start", { run_ids: [run.id], score_only: true });
    },
    onSuccess: onClose,
    onSettled: refresh,
    meta: { showsError: true },
  });
  return (
    <FormDialog title="Edit test run" submit="Save and score" action={save} onSubmit={save.mutate} onClose={onClose}>
      <Field label="Name">
        <Input data-first value={name} onChange={setName} />
      </Field>
      <EvaluatorChoice ids={evaluators} onChange={setEvaluators} />
    </FormDialog>
  );
}

function Missing({ run, onClose }: { run: Run; onClose: () => void }): ReactNode {
  const { data = [] } = useData("testruns/missing", { id: run.id });
  const listed = data.slice(0, mostListed);
  const { data: rows = [] } = useData("items/rows", { ids: listed.map(({ item_id }) => item_id), versions: [] });
  const retry = useAction("testruns/start");
  const cause = {
    prompt: "It was not reached.",
    items: "The file has no output for it.",
    program: "Your program has not sent it.",
  }[run.source];
  return (
    <Dialog title={`${count(run.missing, "case")} without an output`} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="dialog-body stack scroll" tabIndex={0}>
        {listed.map(({ item_id, error }) => (
          <div key={item_id}>
            <p className="clip">{rows.find(({ id }) => id === item_id)?.input}</p>
            <p className="soft small">{error || cause}</p>
          </div>
        ))}
      </div>
      <div className="dialog-foot row">
        <span className="soft grow">They are left out of every figure, and count against a gate.</span>
        {run.source === "prompt" && (
          <Button
            look="primary"
            busy={retry.isPending}
            onClick={() => retry.mutate({ run_ids: [run.id] }, { onSuccess: onClose })}
          >
            Retry
          </Button>
        )}
      </div>
    </Dialog>
  );
}
