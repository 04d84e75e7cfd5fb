import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useCatalog } from "../../api/state";
import type { Code, CodeDraft, CodeTemplate, Criterion } from "../../api/types";
import { languageNames } from "../../components/CodeEditor";
import { targetName } from "../../components/code";
import { Field, Input, Select } from "../../ui/Field";
import { canAnswer, suitedTo, written } from "./starter";
import { Thresholds } from "./Thresholds";

/** The starters that a user has not chosen, and so would not miss. */
const blanks = { boolean: { name: "blank" }, float: { name: "word_count" } };

interface SetupProps {
  draft: CodeDraft;
  criterion?: Criterion;
  template?: CodeTemplate;
  onChange: (draft: CodeDraft) => void;
}

/** What the evaluator is called, answers and runs on. */
export function Setup({ draft, criterion, template, onChange }: SetupProps): ReactNode {
  const { active, inventory } = useCatalog();
  const { code } = draft;
  const targets = inventory.fields.filter(({ part }) => part === "target").map(({ name }) => name);
  const answerable = active.criteria.filter((c) => c === criterion || canAnswer(c, template?.result ?? "float"));
  const reshape = useMutation({
    mutationFn: async ({ to, ...change }: Partial<Code> & { to?: Criterion }): Promise<CodeDraft> => {
      const next = suitedTo({ ...code, ...change }, to, template);
      const untouched = !template && (await written(code, blanks[code.result], code.language)).source === code.source;
      return {
        ...draft,
        criterion_id: to?.id ?? 0,
        code: untouched ? await written(next, blanks[next.result], next.language) : next,
      };
    },
    onSuccess: onChange,
  });
  const answer = (id: number): void => {
    const to = answerable.find((c) => c.id === id);
    reshape.mutate({ to, result: to && to.type !== "yes_no" ? "float" : code.result });
  };
  return (
    <div className="row wrap code-setup">
      <Field label="Name">
        <Input placeholder="has a source" value={draft.name} onChange={(name) => onChange({ ...draft, name })} />
      </Field>
      <Field label="Answers">
        <Select
          disabled={draft.evaluator_id !== 0}
          value={criterion?.measure ? 0 : draft.criterion_id}
          options={[[0, "Nothing: it stands alone"], ...answerable.map(({ id, name }) => [id, name] as const)]}
          onChange={answer}
        />
      </Field>
      <Field label="Target">
        <Select
          title="The prompts and agents that your items name are listed here."
          value={code.target ?? ""}
          options={[...new Set(["", ...targets, code.target ?? ""])].map((t) => [t, targetName(t) || "All items"])}
          onChange={(target) => onChange({ ...draft, code: { ...code, target: target || undefined } })}
        />
      </Field>
      {!template && (
        <>
          <Field label="Language">
            <Select
              value={code.language}
              options={(["python", "javascript"] as const).map((language) => [language, languageNames[language]])}
              onChange={(language) => reshape.mutate({ to: criterion, language })}
            />
          </Field>
          <Field label="Result">
            <Select
              disabled={criterion && !criterion.measure && !canAnswer(criterion, "boolean")}
              value={code.result}
              options={[
                ["boolean", "Boolean"],
                ["float", "Float"],
              ]}
              onChange={(result) => reshape.mutate({ to: criterion, result })}
            />
          </Field>
        </>
      )}
      {criterion && !criterion.measure && criterion.type !== "number" && code.result === "float" && (
        <Thresholds code={code} criterion={criterion} onChange={(next) => onChange({ ...draft, code: next })} />
      )}
    </div>
  );
}
