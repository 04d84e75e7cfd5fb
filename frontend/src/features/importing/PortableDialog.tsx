import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { call, type Output } from "../../api/client";
import { refresh } from "../../api/queries";
import type { OfferedFile } from "../../api/types";
import { FormDialog } from "../../ui/Dialog";
import { Field, Input } from "../../ui/Field";
import { count, whole } from "../../ui/format";

type Counts = Omit<Output<"import/contents">, "portable"> & { labels?: number; scores?: number };

/** Names the parts of which there are any. */
function listed(counts: Counts): string {
  const nouns = {
    evaluators: "evaluator",
    versions: "version",
    slices: "slice",
    prompts: "prompt",
    runs: "test run",
    items: "item",
    labels: "label",
    scores: "score",
  };
  const parts = Object.entries(nouns).flatMap(([part, noun]) => {
    const n = counts[part as keyof typeof nouns];
    return n ? [count(n, noun)] : [];
  });
  if (counts.criteria) parts.unshift(`${whole(counts.criteria)} ${counts.criteria === 1 ? "criterion" : "criteria"}`);
  return new Intl.ListFormat("en-GB").format(parts);
}

interface PortableProps {
  file: OfferedFile;
  contents: Counts;
  /** No benchmark is open, so one is made. */
  first: boolean;
  onClose: () => void;
}

export function PortableDialog({ file, contents, first, onClose }: PortableProps): ReactNode {
  const stem = file.name.replace(/\.[^.]*$/, "");
  const [name, setName] = useState("");
  const run = useMutation({
    mutationFn: () =>
      first
        ? call("import/run-first", { file: file.id, name: name.trim() || stem })
        : call("import/run", { file: file.id }),
    onSuccess: async ({ added, criteria, ...data }) => {
      await refresh();
      const news = added && listed({ ...data, ...added, criteria: criteria.length });
      toast.success(news ? `Added ${news}` : "This benchmark has all of it already");
      onClose();
    },
    meta: { showsError: true },
  });
  return (
    <FormDialog title={`Import ${file.name}`} submit="Import" action={run} onSubmit={run.mutate} onClose={onClose}>
      <p>{`This is a portable benchmark, with ${listed(contents) || "nothing in it"}.`}</p>
      {first && (
        <Field label="Name of the new benchmark">
          <Input autoFocus value={name} placeholder={stem} onChange={setName} />
        </Field>
      )}
      <p className="soft">
        {first ? "" : "Only what this benchmark lacks is added. "}Importing runs none of its code, and calls no model.
      </p>
    </FormDialog>
  );
}
