import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useData } from "../../api/queries";
import { isLive, useAppState, useCatalog } from "../../api/state";
import { HostMark } from "../../components/ModelPicker";
import { Button } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";

/** Runs every evaluator at once, which is quicker than one by one. */
export function RunAll(): ReactNode {
  const [asking, setAsking] = useState(false);
  const count = useCatalog().active.evaluators.filter(({ kind }) => kind !== "client").length;
  const busy = useAppState().benchmark?.jobs.some(isLive);
  if (count < 2) return null;
  return (
    <>
      <Button icon={Play} disabled={busy} onClick={() => setAsking(true)}>
        Run all
      </Button>
      {asking && <RunAllDialog count={count} onClose={() => setAsking(false)} />}
    </>
  );
}

function RunAllDialog({ count, onClose }: { count: number; onClose: () => void }): ReactNode {
  const { data: hosts } = useData("runs/hosts", {});
  const run = useAction("runs/all", { showsError: true });
  return (
    <FormDialog
      title={`Run all ${count} evaluators`}
      submit="Run"
      action={run}
      ready={hosts !== undefined}
      onSubmit={() => run.mutate({}, { onSuccess: onClose })}
      onClose={onClose}
    >
      <p>
        Each scores the items that it has not yet, and tries again those that it failed on. Judges on one model take
        turns where they can, so that it reads an item once for all of them.
      </p>
      {hosts?.map((host) => (
        <HostMark key={host} host={host} />
      ))}
    </FormDialog>
  );
}
