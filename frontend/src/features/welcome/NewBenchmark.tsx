import { type ReactNode, useState } from "react";
import { useAction } from "../../api/queries";
import { FormDialog } from "../../ui/Dialog";
import { Field, Input } from "../../ui/Field";

export function NewBenchmark({ onClose }: { onClose: () => void }): ReactNode {
  const [name, setName] = useState("");
  const create = useAction("benchmarks/new", { showsError: true });
  return (
    <FormDialog
      title="New benchmark"
      submit="Create"
      action={create}
      onSubmit={() => create.mutate({ name }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Field label="Name" hint="A benchmark is one file that holds your items, criteria, labels and judges.">
        <Input data-first value={name} onChange={setName} />
      </Field>
    </FormDialog>
  );
}
