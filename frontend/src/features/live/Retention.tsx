import { type ReactNode, useState } from "react";
import { useAction, useData } from "../../api/queries";
import type { LiveStatus } from "../../api/types";
import { Button } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { Field, Input } from "../../ui/Field";
import { count } from "../../ui/format";
import { Notice } from "../../ui/Notice";

const alwaysKept = "An item that has a label, or is in a batch or another dataset, is always kept.";

export function Retention({ status: { retention, records } }: { status: LiveStatus }): ReactNode {
  const [changing, setChanging] = useState(false);
  const limits = [
    retention.days > 0 && `Each is kept for ${count(retention.days, "day")}.`,
    retention.records > 0 && `Only the latest ${count(retention.records, "record")} are kept.`,
  ].filter(Boolean);
  return (
    <section className="card row settings-card" aria-label="Retention">
      <div className="stack tight grow">
        <h2>How much is kept</h2>
        <p className="soft">
          {`Live traffic has ${count(records, "record")}. `}
          {limits.length > 0 ? [...limits, alwaysKept].join(" ") : "All are kept."}
        </p>
      </div>
      <Button onClick={() => setChanging(true)}>{limits.length > 0 ? "Change the limit" : "Set a limit"}</Button>
      {changing && <Limits retention={retention} onClose={() => setChanging(false)} />}
    </section>
  );
}

function Limits({ retention, onClose }: Pick<LiveStatus, "retention"> & { onClose: () => void }): ReactNode {
  const [days, setDays] = useState(String(retention.days || ""));
  const [records, setRecords] = useState(String(retention.records || ""));
  const wanted = { days: Math.ceil(Number(days)), records: Math.ceil(Number(records)) };
  const { data: expiring } = useData("live/expiring", wanted);
  const keep = useAction("live/keep", { showsError: true });
  return (
    <FormDialog
      title="How much live traffic to keep"
      submit={expiring ? `Remove ${count(expiring, "item")} and save` : "Save"}
      ready={expiring !== undefined}
      action={keep}
      onSubmit={() => keep.mutate(wanted, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Field label="Days" hint="Counted from when a record arrived.">
        <Input data-first type="number" min={1} max={36500} placeholder="No limit" value={days} onChange={setDays} />
      </Field>
      <Field label="Records" hint="The latest so many.">
        <Input type="number" min={1} placeholder="No limit" value={records} onChange={setRecords} />
      </Field>
      <Notice tone={expiring ? "warn" : "plain"}>{`What is removed cannot be brought back. ${alwaysKept}`}</Notice>
    </FormDialog>
  );
}
