import { useMutation, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call, shown } from "../../api/client";
import { refresh, useData } from "../../api/queries";
import { useCatalog, useModels } from "../../api/state";
import type { Code, CodeDraft, CodeHelp } from "../../api/types";
import { CodeEditor, useVocabulary } from "../../components/CodeEditor";
import { referenceNotice } from "../../components/code";
import { Button } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { useSettled } from "../../ui/hooks";
import { Failure, Notice } from "../../ui/Notice";
import { Page } from "../../ui/Page";
import { CheckForm } from "./CheckForm";
import { Embedder } from "./Embedder";
import { Help } from "./Help";
import { Setup } from "./Setup";
import { TemplateMenu } from "./TemplateMenu";
import { TestPanel } from "./TestPanel";
import type { Writer } from "./useCodeDraft";
import { useTries } from "./useTries";

interface BenchProps {
  help: CodeHelp;
  draft: CodeDraft;
  writer: Writer;
}

/** The editor above its test panel. */
export function Bench({ help, draft: typed, writer }: BenchProps): ReactNode {
  const navigate = useNavigate();
  const { code } = typed;
  const criterion = useCatalog().criteria.find(({ id }) => id === typed.criterion_id);
  const template = help.templates.find(({ name }) => name === code.check?.name);
  const { data: preview } = useData("code/preview", useSettled(code, 200), { keep: true });
  const embedders = useModels().data?.embedders.map(({ name }) => name) ?? [];
  const draft = preview?.needs_embedder ? { ...typed, embedder: typed.embedder || embedders[0] } : typed;
  const edit = (change: Partial<Code>): void => writer.set({ ...draft, code: { ...code, ...change } });
  const warming = useQuery({
    queryKey: ["warm", shown.benchmark, code.language],
    queryFn: () => call("code/warm", { language: code.language }),
    gcTime: 0,
  });
  const tries = useTries(draft);
  const vocabulary = useVocabulary(help);
  const [discarding, setDiscarding] = useState(false);
  const use = useMutation({
    mutationFn: async (final: CodeDraft) => {
      const { id, criterion_id, in_use } = await writer.commit(final);
      try {
        await call("runs/start", { version_id: in_use.id });
      } finally {
        await refresh();
        await navigate({ to: "/align", search: { criterion: criterion_id, evaluator: id } });
      }
    },
    meta: { showsError: true },
  });

  return (
    <Page
      title={template?.title ?? "Code evaluator"}
      tools={
        <>
          <span className="soft small grow clip">{writer.edited && "A draft, kept until you put it in use"}</span>
          <TemplateMenu templates={help.templates} draft={draft} criterion={criterion} onChange={edit} />
          {writer.edited && (
            <Button look="ghost" onClick={() => setDiscarding(true)}>
              Discard…
            </Button>
          )}
          <Button look="primary" icon={Check} busy={use.isPending} onClick={() => use.mutate(draft)}>
            Put in use
          </Button>
        </>
      }
    >
      <Setup draft={draft} criterion={criterion} template={template} onChange={writer.set} />
      <div className={`panes code-panes ${template ? "ready-made" : ""}`}>
        <div className="stack grow code-source">
          <Failure error={(JSON.stringify(use.variables) === JSON.stringify(draft) && use.error) || warming.error} />
          {template && code.check ? (
            <CheckForm
              template={template}
              check={code.check}
              problem={preview?.problem}
              onChange={(check) => edit({ check })}
            />
          ) : (
            <CodeEditor
              key={code.language}
              language={code.language}
              value={code.source}
              vocabulary={vocabulary}
              fault={tries.fresh ? tries.results.get(tries.chosen) : undefined}
              onChange={(source) => edit({ source })}
              onRun={() => tries.run([tries.chosen])}
            />
          )}
          {preview?.needs_embedder && (
            <Embedder
              installed={embedders}
              value={draft.embedder}
              onChange={(embedder) => writer.set({ ...draft, embedder })}
            />
          )}
          {preview?.reads_reference && <Notice>{referenceNotice}</Notice>}
          {code.target?.startsWith("agent:") && (preview?.source || code.source).includes("history") && (
            <Notice tone="warn">An agent's items have no history, so it will be empty.</Notice>
          )}
        </div>
        {!template && <Help help={help} language={code.language} />}
      </div>
      <TestPanel tries={tries} starting={warming.isPending && code.language === "python"} />
      {discarding && (
        <FormDialog
          title="Discard this draft?"
          submit="Discard"
          action={{ isPending: false, error: null }}
          onSubmit={() => {
            setDiscarding(false);
            writer.discard();
          }}
          onClose={() => setDiscarding(false)}
        >
          <p>
            {draft.evaluator_id
              ? "The version in use stays as it is."
              : "It has never been in use, so nothing of it is kept."}
          </p>
        </FormDialog>
      )}
    </Page>
  );
}
