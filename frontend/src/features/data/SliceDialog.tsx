import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { call } from "../../api/client";
import { refresh, useCodeHelp } from "../../api/queries";
import type { Code, Filter, Slice, SliceDraft } from "../../api/types";
import { AddFilter } from "../../components/AddFilter";
import { CodeEditor, languageNames, useVocabulary } from "../../components/CodeEditor";
import { Conditions } from "../../components/Conditions";
import { ModelPicker, useModelOrFirst } from "../../components/ModelPicker";
import { FormDialog } from "../../ui/Dialog";
import { Checkbox, Field, Input, Tabs, TextArea } from "../../ui/Field";
import { SlicePreview } from "./SlicePreview";

type Kind = "filter" | Code["language"] | "question";

const kinds: [Kind, string][] = [
  ["filter", "Filter"],
  ["python", languageNames.python],
  ["javascript", languageNames.javascript],
  ["question", "Ask a model"],
];

const starters: Record<Code["language"], string> = {
  python: 'def evaluate(inputs, output):\n    # True puts the item in the slice.\n    return "?" in (output or "")\n',
  javascript:
    'function evaluate({ inputs, output }) {\n  // true puts the item in the slice.\n  return (output ?? "").includes("?");\n}\n',
};

interface SliceDialogProps {
  slice?: Slice;
  /** A new slice's first conditions. */
  where?: Filter[];
  onClose: () => void;
}

/** Edits a slice beside a preview of its items, or adds one where none is given. */
export function SliceDialog({ slice, where: given = [], onClose }: SliceDialogProps): ReactNode {
  const { code, judge, filter } = slice ?? {};
  const [name, setName] = useState(slice?.name ?? "");
  const [where, setWhere] = useState(filter ? (filter.all ?? (Object.keys(filter).length > 0 ? [filter] : [])) : given);
  const [kind, setKind] = useState<Kind>(code?.language ?? (judge ? "question" : "filter"));
  const [sources, setSources] = useState({ ...starters, ...(code && { [code.language]: code.source }) });
  const [asked, setAsked] = useState({
    text: judge?.rubric.question ?? "",
    host: judge?.host,
    model: judge?.model ?? "",
    with_output: Boolean(judge?.instructions.includes("{{output}}")),
  });
  const question = useModelOrFirst(asked);
  const vocabulary = useVocabulary(useCodeHelp().data);
  const draft: SliceDraft = {
    id: slice?.id ?? 0,
    name,
    filter: { all: where },
    code:
      kind === "filter" || kind === "question"
        ? undefined
        : { language: kind, source: sources[kind], result: "boolean" },
    question: kind === "question" ? question : undefined,
  };
  const save = useMutation({
    mutationFn: () => call("slices/save", draft),
    onSuccess: async ({ id }) => {
      await call("slices/sort", { id }).catch((error: Error) => toast.error(error.message));
      await refresh();
      onClose();
    },
    meta: { showsError: true },
  });
  return (
    <FormDialog
      size="wide"
      title={slice ? "Edit slice" : "Add a slice"}
      submit={slice ? "Save" : "Add"}
      action={save}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <div className="slice-editor">
        <div className="stack">
          <Field label="Name">
            <Input data-first placeholder="refund requests" value={name} onChange={setName} />
          </Field>
          <div className="row">
            <Tabs label="Kind of slice" value={kind} options={kinds} onChange={setKind} />
          </div>
          {draft.code && (
            <CodeEditor
              key={kind}
              language={draft.code.language}
              value={draft.code.source}
              vocabulary={vocabulary}
              onChange={(source) => setSources({ ...sources, [kind]: source })}
            />
          )}
          {kind === "question" && (
            <>
              <Field label="Question" hint="A yes puts the item in the slice.">
                <TextArea
                  placeholder="Is the customer asking for money back?"
                  value={asked.text}
                  onChange={(text) => setAsked({ ...asked, text })}
                />
              </Field>
              <ModelPicker value={question} onChange={(choice) => setAsked({ ...asked, ...choice })} />
              <Checkbox checked={asked.with_output} onChange={(with_output) => setAsked({ ...asked, with_output })}>
                Show the model the output too
              </Checkbox>
            </>
          )}
          <div className="row wrap">
            <AddFilter
              label={kind === "filter" ? "Add a condition" : "Only among…"}
              onAdd={(condition) => setWhere([...where, condition])}
            />
            <Conditions where={where} onChange={setWhere} />
          </div>
          {kind === "filter" && <p className="soft small">An item is in the slice if it meets every condition.</p>}
        </div>
        <SlicePreview draft={draft} />
      </div>
    </FormDialog>
  );
}
