import { Link } from "@tanstack/react-router";
import { Pencil, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useCodeHelp, useData } from "../../api/queries";
import { useLiveJob } from "../../api/state";
import type { Code, Criterion, Evaluator } from "../../api/types";
import { CodeEditor, languageNames } from "../../components/CodeEditor";
import { referenceNotice, ruleOf, targetName } from "../../components/code";
import { answerText, hasKappa } from "../../components/rubric";
import { Button } from "../../ui/Button";
import { Badge } from "../../ui/Notice";
import { RunButton } from "./RunButton";

interface CodePanelProps {
  criterion: Criterion;
  evaluator: Evaluator;
  code: Code;
}

/** The code in use. It is edited on a screen of its own, which has room to test it. */
export function CodePanel({ criterion, evaluator, code }: CodePanelProps): ReactNode {
  const template = useCodeHelp().data?.templates.find(({ name }) => name === code.check?.name);
  const { data: preview } = useData("code/preview", code);
  const { data: kept } = useData("code/draft", { id: evaluator.id });
  const fit = useAction("align/refit");
  const fitting = useLiveJob(`refit:${evaluator.id}`) !== undefined;
  return (
    <section className="judge stack" aria-label="Code evaluator">
      <div className="row wrap">
        <h2>{template?.title ?? languageNames[code.language]}</h2>
        <Badge>{code.result === "float" ? "Float" : "Boolean"}</Badge>
        {code.target && <Badge>{targetName(code.target)}</Badge>}
        {evaluator.in_use.embedder && <Badge>{evaluator.in_use.embedder}</Badge>}
      </div>
      {template && <p className="soft">{template.summary}</p>}
      {template ? (
        <dl className="judge-part stack scroll grow">
          {template.settings.map(({ name, label, type }) => {
            const value = code.check?.settings?.[name];
            return (
              <div key={name}>
                <dt className="soft small">{label}</dt>
                <dd className="rationale">{(type === "json" ? JSON.stringify(value) : answerText(value)) || "–"}</dd>
              </div>
            );
          })}
        </dl>
      ) : (
        <CodeEditor language={code.language} value={code.source} />
      )}
      {preview?.reads_reference && <p className="soft small">{referenceNotice}</p>}
      {code.result === "float" && hasKappa(criterion) && (
        <div className="row">
          <span className="grow small">{`${ruleOf(code, criterion) || "The float is rounded to a level"}.`}</span>
          <Button icon={RefreshCw} busy={fitting} onClick={() => fit.mutate({ evaluator_id: evaluator.id })}>
            Fit to the labels
          </Button>
        </div>
      )}
      <div className="row">
        <Link className="button" to="/align/code" search={{ evaluator: evaluator.id }}>
          <Pencil />
          {kept?.draft ? "Go on with your edit" : "Edit and test"}
        </Link>
        <span className="grow" />
        <RunButton criterion={criterion} evaluator={evaluator} />
      </div>
    </section>
  );
}
