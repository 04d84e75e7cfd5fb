import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useCatalog } from "../../api/state";
import type { Code, CodeDraft, CodeTemplate } from "../../api/types";
import { languageNames } from "../../components/CodeEditor";
import { Badge } from "../../ui/Notice";
import { Column, Page } from "../../ui/Page";
import { canAnswer, suitedTo, written } from "./starter";

interface StartersProps {
  templates: CodeTemplate[];
  criterion?: number;
  onStart: (draft: CodeDraft) => void;
}

/** The first step: an empty function, or a check that needs no code. */
export function Starters({ templates, criterion: id, onStart }: StartersProps): ReactNode {
  const asked = useCatalog().active.criteria.find((c) => c.id === id && canAnswer(c, "float"));
  const start = useMutation({
    mutationFn: async ({ template, language }: { template: CodeTemplate; language?: Code["language"] }) => {
      const criterion = asked && canAnswer(asked, template.result) ? asked : undefined;
      const check = { name: template.name };
      const ready = suitedTo(
        { language: "javascript", source: "", result: template.result, check },
        criterion,
        template,
      );
      const code = language ? await written(ready, check, language) : ready;
      return {
        evaluator_id: 0,
        criterion_id: criterion?.id ?? 0,
        name: language ? "" : template.title.toLowerCase(),
        code,
      };
    },
    onSuccess: onStart,
  });
  const blank = templates.find(({ name }) => name === (asked && asked.type !== "yes_no" ? "word_count" : "blank"));
  const ready = templates.filter((t) => t.ready);
  return (
    <Page title="Add a code evaluator">
      <Column>
        <h2>Write a function</h2>
        <div className="starters">
          {(["python", "javascript"] as const).map((language) => (
            <button
              type="button"
              className="card starter"
              key={language}
              onClick={() => blank && start.mutate({ template: blank, language })}
            >
              <strong>{languageNames[language]}</strong>
              <code className="soft">
                {language === "python" ? "def evaluate(output):" : "function evaluate({ output })"}
              </code>
            </button>
          ))}
          <p className="soft starters-note">
            Both run inside Assize, with nothing to install, and can reach no file or network.
          </p>
        </div>
        <h2 className="starters-or">Or set up a ready-made check</h2>
        {[...new Set(ready.map(({ group }) => group))].map((group) => (
          <section className="stack tight" key={group} aria-label={group}>
            <h3 className="eyebrow">{group}</h3>
            <div className="starters">
              {ready
                .filter((t) => t.group === group)
                .map((template) => (
                  <button
                    type="button"
                    className="card starter"
                    key={template.name}
                    onClick={() => start.mutate({ template })}
                  >
                    <span className="row">
                      <strong className="grow clip">{template.title}</strong>
                      {template.result === "float" && <Badge>Float</Badge>}
                    </span>
                    <span className="soft small">{template.summary}</span>
                  </button>
                ))}
            </div>
          </section>
        ))}
      </Column>
    </Page>
  );
}
