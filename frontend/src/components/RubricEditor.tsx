import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Rubric } from "../api/types";
import { Button, IconButton } from "../ui/Button";
import { Field, Input, Select, TextArea } from "../ui/Field";
import { type Choice, choiceName, choicesOf } from "./rubric";
import "./rubric.css";

const advice: Record<Rubric["type"], [example: string, hint?: string]> = {
  yes_no: ["Does the output answer the question correctly?", "Word it so that yes is good."],
  scale: ["How helpful is the output?", "The top of the scale is the best."],
  multi_select: ["Which of these problems does the output have?", "Any number of tags can apply, or none."],
  text: ["What would most improve the output?", "Text has no kappa. A judge writes a comment."],
  number: ["How many facts does the output get right?"],
};

interface RubricEditorProps {
  rubric: Rubric;
  /** A judge may reword what each answer means, but not change the answers. */
  fixedAnswers?: boolean;
  onChange: (rubric: Rubric) => void;
}

export function RubricEditor({ rubric, fixedAnswers, onChange }: RubricEditorProps): ReactNode {
  const { type, answers = [] } = rubric;
  const [example, hint] = advice[type];
  const named = !fixedAnswers && (type === "scale" || type === "multi_select");
  const choices = type === "yes_no" ? choicesOf(rubric).toReversed() : choicesOf(rubric);
  const edit = ({ index, name, meaning }: Choice): void =>
    onChange({ ...rubric, answers: answers.with(index, { name, meaning }) });
  return (
    <>
      <Field label="Question" hint={!fixedAnswers && hint}>
        <TextArea
          placeholder={example}
          value={rubric.question}
          onChange={(question) => onChange({ ...rubric, question })}
        />
      </Field>
      {(choices.length > 0 || named) && (
        <fieldset className={`stack tight rubric ${fixedAnswers ? "fixed" : ""}`}>
          <legend className="field-label">When to give each answer</legend>
          {choices.map((choice) => {
            const label =
              type === "multi_select"
                ? `tag ${choice.index + 1}`
                : choiceName({ ...choice, name: type === "scale" ? "" : choice.name });
            return (
              <div className="rubric-entry" key={choice.index}>
                {(type !== "multi_select" || !named) && (
                  <span className="rubric-answer answer">{named ? label : choiceName(choice)}</span>
                )}
                {named && (
                  <Input
                    aria-label={`Name of ${label}`}
                    placeholder={type === "scale" ? "Name (optional)" : "Tag"}
                    value={choice.name}
                    onChange={(name) => edit({ ...choice, name })}
                  />
                )}
                <TextArea
                  aria-label={`Meaning of ${label}`}
                  rows={choice.meaning.length > 36 ? 2 : 1}
                  placeholder="What it means"
                  value={choice.meaning}
                  onChange={(meaning) => edit({ ...choice, meaning })}
                />
                {named && (
                  <IconButton
                    icon={X}
                    label={`Remove ${label}`}
                    onClick={() => onChange({ ...rubric, answers: answers.toSpliced(choice.index, 1) })}
                  />
                )}
              </div>
            );
          })}
          {named && (
            <div className="row">
              <Button
                look="ghost"
                icon={Plus}
                onClick={() => onChange({ ...rubric, answers: [...answers, { name: "", meaning: "" }] })}
              >
                {type === "scale" ? "Add a level" : "Add a tag"}
              </Button>
              <span className="grow" />
              {type === "scale" && (
                <Select
                  aria-label="Lowest level"
                  value={rubric.min ?? 0}
                  options={[...new Set([0, 1, rubric.min ?? 0])].map((min) => [min, `Starts at ${min}`])}
                  onChange={(min) => onChange({ ...rubric, min })}
                />
              )}
            </div>
          )}
        </fieldset>
      )}
      <Field label="Guidance">
        <TextArea
          placeholder="Anything else to keep in mind (optional)"
          value={rubric.guidance ?? ""}
          onChange={(guidance) => onChange({ ...rubric, guidance })}
        />
      </Field>
    </>
  );
}
