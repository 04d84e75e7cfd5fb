import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Criterion, Value } from "../../api/types";
import { Answer, CriterionName } from "../../components/Answer";
import { AnswerInput } from "../../components/AnswerInput";
import { choicesOf, toggleTag } from "../../components/rubric";
import { Button } from "../../ui/Button";
import { type Keys, useKeys } from "../../ui/hooks";
import { SavedText } from "../../ui/SavedText";
import type { Said } from "./useAnswers";

interface QuestionProps {
  criterion: Criterion;
  said: Said;
  /** The question in hand shows its rubric and takes the keys. */
  inHand: boolean;
  onTake: () => void;
  onChange: (said: Said) => void;
  onDone: () => void;
}

export function Question(props: QuestionProps): ReactNode {
  const { criterion, said, inHand, onTake } = props;
  if (inHand) return <QuestionInHand {...props} />;
  return (
    <button type="button" className="question-waiting row" onClick={onTake}>
      <strong className="row">
        <CriterionName criterion={criterion} />
      </strong>
      <span className="grow" />
      <Answer value={said.value} />
    </button>
  );
}

function QuestionInHand({ criterion, said, onChange, onDone }: QuestionProps): ReactNode {
  const section = useRef<HTMLElement>(null);
  const [noting, setNoting] = useState(false);
  const choices = choicesOf(criterion);
  useEffect(() => {
    section.current?.scrollIntoView({ block: "nearest" });
    section.current?.querySelector<HTMLElement>(":scope > :is(textarea, select):not(.note)")?.focus();
  }, []);

  const answer = (value: Value, finished: boolean): void => {
    onChange({ ...said, value });
    if (finished) onDone();
  };
  const keys: Keys = { c: () => setNoting(true), backspace: () => said.value !== null && answer(null, false) };
  for (const { key, value } of choices) {
    if (key)
      keys[key] = () => (typeof value === "string" ? answer(toggleTag(said.value, value), false) : answer(value, true));
  }
  if (criterion.type === "multi_select") keys["0"] = () => answer([], true);
  useKeys(keys);

  return (
    <section className="stack question" ref={section} aria-label={criterion.name}>
      <div className="stack tight">
        <div className="row eyebrow">
          <CriterionName criterion={criterion} />
        </div>
        <h2>{criterion.question}</h2>
        {criterion.guidance && <p className="soft small">{criterion.guidance}</p>}
      </div>
      <AnswerInput criterion={criterion} value={said.value} onAnswer={answer} onDone={onDone} />
      {(noting || said.note) && (
        <SavedText
          className="input note"
          aria-label="Note"
          placeholder="Why this answer?"
          autoFocus={noting}
          saved={said.note}
          onSave={(note) => onChange({ ...said, note })}
        />
      )}
      <div className="row">
        {choices.length > 0 && !noting && !said.note && (
          <Button look="ghost" onClick={() => setNoting(true)}>
            <kbd>C</kbd>Add a note
          </Button>
        )}
        <span className="grow" />
        {(criterion.type === "multi_select" || !choices[0]?.key) && (
          <Button onClick={onDone}>
            Done<kbd>Enter</kbd>
          </Button>
        )}
      </div>
    </section>
  );
}
