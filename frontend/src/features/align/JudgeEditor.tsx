import { type ReactNode, useState } from "react";
import { useData } from "../../api/queries";
import type { Criterion, Evaluator, Judge } from "../../api/types";
import { ModelPicker } from "../../components/ModelPicker";
import { RubricEditor } from "../../components/RubricEditor";
import { rubricOf } from "../../components/rubric";
import { Button } from "../../ui/Button";
import { Select, Tabs } from "../../ui/Field";
import { useSettled } from "../../ui/hooks";
import { Notice } from "../../ui/Notice";
import { FitPanel } from "./FitPanel";
import { PromptEditor } from "./PromptEditor";
import { PromptPreview } from "./PromptPreview";
import { RunButton } from "./RunButton";
import { Teaching } from "./Teaching";
import { type Draft, sameJudge } from "./useDraft";

const tabs = [
  ["instructions", "Prompt"],
  ["rubric", "Rubric"],
  ["teaching", "Teaching"],
  ["fit", "Fit"],
  ["preview", "Preview"],
] as const;

const none: string[] = [];

interface JudgeEditorProps {
  criterion: Criterion;
  evaluator: Evaluator;
  saved: Judge;
  draft: Draft;
}

export function JudgeEditor({ criterion, evaluator, saved, draft }: JudgeEditorProps): ReactNode {
  const [tab, setTab] = useState<(typeof tabs)[number][0]>("instructions");
  const { judge, edit } = draft;
  const settled = useSettled(judge, 200);
  const { data: check } = useData("evaluators/preview", { judge: settled }, { keep: true });
  const ownRubric = !sameJudge(judge, { ...judge, rubric: criterion });

  return (
    <section className="judge stack" aria-label="Judge">
      <ModelPicker value={judge} onChange={edit}>
        {criterion.type !== "text" && (
          <Select
            aria-label="How it answers"
            title="A verdict alone is one token, and many times quicker. You can ask for its reasons afterwards."
            value={Number(judge.rationale_first)}
            options={[
              [0, "Verdict only"],
              [1, "Rationale first"],
            ]}
            onChange={(first) => edit({ rationale_first: first === 1 })}
          />
        )}
      </ModelPicker>
      <div className="row">
        <Tabs label="Part of the judge" value={tab} options={tabs} onChange={setTab} />
      </div>
      {tab === "instructions" && (
        <>
          <PromptEditor
            value={judge.instructions}
            variables={check?.variables ?? none}
            unknown={check?.unknown ?? none}
            onChange={(instructions) => edit({ instructions })}
          />
          {check?.problem || check?.unknown.length ? (
            <Notice tone="bad">
              {check.problem || `No item has ${check.unknown.join(", ")}. An item that lacks a variable is an error.`}
            </Notice>
          ) : (
            <p className="soft small">
              {"Type {{ for a variable. The rubric is added for you. "}
              {check && check.default !== judge.instructions && (
                <button type="button" className="link" onClick={() => edit({ instructions: check.default })}>
                  Use the default
                </button>
              )}
            </p>
          )}
        </>
      )}
      {tab === "rubric" && (
        <div className="judge-part stack scroll grow">
          <p className="soft small">
            {"This is the judge's own copy: editing it changes nothing for annotators. "}
            {ownRubric && (
              <button type="button" className="link" onClick={() => edit({ rubric: rubricOf(criterion) })}>
                It differs from the criterion's. Use that instead
              </button>
            )}
          </p>
          <RubricEditor fixedAnswers rubric={judge.rubric} onChange={(rubric) => edit({ rubric })} />
        </div>
      )}
      {tab === "teaching" && <Teaching criterion={criterion} draft={draft} />}
      {tab === "fit" && <FitPanel criterion={criterion} evaluator={evaluator} />}
      {tab === "preview" && <PromptPreview judge={settled} />}
      <div className="row">
        {draft.edited && (
          <Button look="ghost" onClick={() => edit(saved)}>
            Discard edit
          </Button>
        )}
        <span className="grow" />
        <RunButton criterion={criterion} evaluator={evaluator} draft={draft} />
      </div>
    </section>
  );
}
