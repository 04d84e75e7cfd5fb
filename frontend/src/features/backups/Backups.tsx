import { useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { call } from "../../api/client";
import { queryClient, useAction } from "../../api/queries";
import type { State } from "../../api/types";
import { Button } from "../../ui/Button";
import { Dialog, FormDialog } from "../../ui/Dialog";
import { bytes, day } from "../../ui/format";
import { Failure, Notice } from "../../ui/Notice";
import { Waiting } from "../../ui/Page";
import "./backups.css";

interface SeriesProps {
  title: string;
  benchmarkKey: string;
  /** Says what to do where there is no backup. */
  none: string;
  footnote?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

function Series({ benchmarkKey: key, none, children, ...dialog }: SeriesProps): ReactNode {
  const { data, error } = useQuery({
    queryKey: ["backups", key],
    queryFn: () => call("backups/list", { key }),
    staleTime: 0,
    gcTime: 0,
  });
  const [id, setID] = useState("");
  const restore = useAction("backups/restore", { showsError: true });
  // Nothing that the page holds, such as a queue of items to label, is true of the restored file.
  const restored = (): void => {
    location.hash = "/";
    location.reload();
  };
  if (data?.backups.length === 0 && !dialog.footnote) {
    return (
      <Dialog {...dialog}>
        <div className="dialog-body stack">
          {children}
          <p className="soft">{none}</p>
        </div>
      </Dialog>
    );
  }
  return (
    <FormDialog
      {...dialog}
      submit="Restore"
      action={restore}
      ready={data?.backups.some((backup) => backup.id === id) ?? false}
      onSubmit={() => restore.mutateAsync({ key, id }).then(restored, () => {})}
    >
      {children}
      {!data && <Waiting error={error} />}
      {data?.backups.length === 0 && <p className="soft">{none}</p>}
      {data && data.backups.length > 0 && (
        <>
          <fieldset className="card backups" aria-label="Backups">
            {data.backups.map((backup) => (
              <label className="row" key={backup.id}>
                <input type="radio" name="backup" checked={backup.id === id} onChange={() => setID(backup.id)} />
                <span className="answer figures">{day(backup.time)}</span>
                <span className="soft grow">{backup.occasion}</span>
                <span className="soft figures">{bytes(backup.bytes)}</span>
              </label>
            ))}
          </fieldset>
          <p className="soft small backups-place">{`Restoring keeps the present file too, so you can go back. The backups are in ${data.folder}`}</p>
        </>
      )}
    </FormDialog>
  );
}

interface BackupsProps {
  benchmark: NonNullable<State["benchmark"]>;
  onClose: () => void;
}

export function BackupsDialog({ benchmark, onClose }: BackupsProps): ReactNode {
  const add = useAction("backups/add", { showsError: true });
  const added = (): void => {
    toast.success("Backed up and checked");
    queryClient.invalidateQueries({ queryKey: ["backups"] });
  };
  return (
    <Series
      title={`Backups of ${benchmark.name}`}
      benchmarkKey={benchmark.key}
      none="There is none yet."
      onClose={onClose}
      footnote={
        <Button icon={History} busy={add.isPending} onClick={() => add.mutate({}, { onSuccess: added })}>
          Back up now
        </Button>
      }
    >
      <p>Assize makes and checks a copy on each day that the benchmark changes, and before it deletes in bulk.</p>
      {benchmark.backup_problem && !add.error && <Notice tone="bad">{benchmark.backup_problem}</Notice>}
      <Failure error={add.error} />
    </Series>
  );
}

export function UnopenedDialog({ unopened }: { unopened: NonNullable<State["unopened"]> }): ReactNode {
  const dismiss = useAction("benchmarks/dismiss");
  return (
    <Series
      title={`${unopened.name} cannot be opened`}
      benchmarkKey={unopened.key}
      none="The file has been left as it was. This computer has no backup of it."
      onClose={() => dismiss.mutate({})}
    >
      <Notice tone="bad">{unopened.problem}</Notice>
    </Series>
  );
}
