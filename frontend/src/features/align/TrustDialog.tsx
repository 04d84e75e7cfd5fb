import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { call } from "../../api/client";
import { refresh } from "../../api/queries";
import type { Criterion, Evaluator } from "../../api/types";
import { FormDialog } from "../../ui/Dialog";
import { Checkbox, Field, Input, TextArea } from "../../ui/Field";

interface TrustDialogProps {
  criterion: Criterion;
  evaluator: Evaluator;
  onClose: () => void;
}

export function TrustDialog({ criterion, evaluator: { name, in_use }, onClose }: TrustDialogProps): ReactNode {
  const [threshold, setThreshold] = useState(String(criterion.threshold));
  const [reason, setReason] = useState(in_use.validated?.reason);
  const save = useMutation({
    mutationFn: async () => {
      await call("criteria/edit", { id: criterion.id, threshold: Number(threshold) });
      if (reason !== in_use.validated?.reason) await call("versions/edit", { id: in_use.id, validated: reason ?? "" });
    },
    onSuccess: onClose,
    onSettled: refresh,
    meta: { showsError: true },
  });
  return (
    <FormDialog
      title="Terms of trust"
      submit="Save"
      action={save}
      ready={reason === undefined || reason.trim() !== ""}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <Field
        label={`Kappa to reach on “${criterion.name}”`}
        hint="An evaluator is trusted once its whole 95% interval, on labels that it has not learned from, reaches this. 0.4 is enough to follow trends; ask for 0.6 or more to decide single items."
      >
        <Input data-first type="number" min={0.01} max={0.99} step={0.01} value={threshold} onChange={setThreshold} />
      </Field>
      <Checkbox checked={reason !== undefined} onChange={(on) => setReason(on ? "" : undefined)}>
        {`Version ${in_use.number} of “${name}” was validated elsewhere`}
      </Checkbox>
      {reason !== undefined && (
        <Field label="Where, and how" hint="This shows wherever its trust does, and in the workbook.">
          <TextArea value={reason} onChange={setReason} />
        </Field>
      )}
    </FormDialog>
  );
}
