import { useMutation } from "@tanstack/react-query";
import { Plus, Sparkles, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { call, type Output } from "../../api/client";
import { refresh, useAction, useData } from "../../api/queries";
import { useLiveJob } from "../../api/state";
import type { Criterion, Evaluator } from "../../api/types";
import { Button, IconButton } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { Input } from "../../ui/Field";

interface SplitDialogProps {
  criterion: Criterion;
  evaluator: Evaluator;
  onClose: () => void;
}

/** Finer criteria in place of one that is too broad: drafted by the model, and edited by the user. */
export function SplitDialog({ criterion, evaluator: { in_use }, onClose }: SplitDialogProps): ReactNode {
  const { data: drafted = [] } = useData("parts/list", { id: in_use.id });
  const [edited, setParts] = useState<Output<"parts/list">>();
  const parts = edited ?? drafted;
  const draft = useAction("parts/start");
  const busy = useLiveJob(`split:${in_use.id}`) !== undefined;
  const add = useMutation({
    mutationFn: async () => {
      for (const [i, { name, question }] of parts.entries()) {
        await call("criteria/add", { name, rubric: { type: "yes_no", question } });
        // If a later one is refused, this one is not added twice.
        setParts(parts.slice(i + 1));
      }
    },
    onSuccess: () => {
      toast.success("The new criteria are ready to be labelled.");
      onClose();
    },
    onSettled: refresh,
    meta: { showsError: true },
  });
  return (
    <FormDialog
      title={`Split “${criterion.name}”`}
      size="wide"
      submit="Add these criteria"
      ready={parts.length > 0}
      action={add}
      footnote={`“${criterion.name}” and its labels stay as they are.`}
      onSubmit={add.mutate}
      onClose={onClose}
    >
      <p className="soft">
        People and judges agree more easily on narrow yes/no questions than on one broad one. The model can draft them
        from the question and the disagreements.
      </p>
      {parts.map((part, i) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a part's name changes as it is typed
        <div className="row" key={i}>
          <Input
            aria-label={`Name ${i + 1}`}
            placeholder="Name"
            value={part.name}
            onChange={(name) => setParts(parts.with(i, { ...part, name }))}
          />
          <Input
            className="input grow"
            aria-label={`Question ${i + 1}`}
            placeholder="A question where yes is good"
            value={part.question}
            onChange={(question) => setParts(parts.with(i, { ...part, question }))}
          />
          <IconButton icon={X} label={`Remove criterion ${i + 1}`} onClick={() => setParts(parts.toSpliced(i, 1))} />
        </div>
      ))}
      <div className="row">
        {!edited && drafted.length === 0 && (
          <Button icon={Sparkles} busy={busy} onClick={() => draft.mutate({ version_id: in_use.id })}>
            Draft them for me
          </Button>
        )}
        <Button
          look="ghost"
          icon={Plus}
          disabled={busy}
          onClick={() => setParts([...parts, { name: "", question: "" }])}
        >
          Add one
        </Button>
      </div>
    </FormDialog>
  );
}
