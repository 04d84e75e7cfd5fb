import { Check } from "lucide-react";
import type { ReactNode } from "react";
import type { Criterion, Value } from "../api/types";
import { Select } from "../ui/Field";
import { SavedText } from "../ui/SavedText";
import { answerText, choiceName, choicesOf, isChosen, toggleTag } from "./rubric";
import "./answer.css";

/** A scale with more levels than this is a drop-down list. */
const mostButtons = 11;

interface AnswerInputProps {
  criterion: Criterion;
  value: Value;
  /** Compact leaves out the rubric and the keys. */
  compact?: boolean;
  /** finished says that there is nothing to add to the answer. */
  onAnswer: (value: Value, finished: boolean) => void;
  onDone?: () => void;
}

export function AnswerInput({ criterion, value, compact, onAnswer, onDone }: AnswerInputProps): ReactNode {
  const choices = choicesOf(criterion);
  if (choices.length === 0) {
    return (
      <SavedText
        aria-label={criterion.question}
        placeholder={criterion.type === "number" ? "A number" : "Write an answer"}
        saved={answerText(value)}
        onSave={(text) => onAnswer(text.trim() ? text : null, false)}
        onDone={onDone}
      />
    );
  }
  if (criterion.type === "scale" && choices.length > mostButtons) {
    return (
      <Select
        aria-label={criterion.question}
        value={answerText(value)}
        options={[["", "No answer"], ...choices.map((c) => [String(c.value), choiceName(c)] as const)]}
        onChange={(level) => onAnswer(level === "" ? null : Number(level), false)}
      />
    );
  }
  const none = Array.isArray(value) && value.length === 0;
  return (
    <fieldset className={`choices ${compact ? "compact" : ""}`} aria-label={criterion.question}>
      {(criterion.type === "yes_no" ? choices.toReversed() : choices).map((choice) => {
        const chosen = isChosen(choice, value);
        return (
          <ChoiceButton
            key={choice.index}
            name={compact ? answerText(choice.value) : choice.key && choice.name ? choice.name : choiceName(choice)}
            meaning={[compact && criterion.type === "scale" && choice.name, choice.meaning].filter(Boolean).join(": ")}
            shortcut={choice.key}
            chosen={chosen}
            compact={compact}
            onClick={() =>
              typeof choice.value === "string"
                ? onAnswer(toggleTag(value, choice.value), false)
                : onAnswer(chosen ? null : choice.value, !chosen)
            }
          />
        );
      })}
      {criterion.type === "multi_select" && (
        <ChoiceButton
          name={compact ? "None" : "None of these"}
          shortcut="0"
          chosen={none}
          compact={compact}
          onClick={() => onAnswer(none ? null : [], !none)}
        />
      )}
    </fieldset>
  );
}

interface ChoiceButtonProps {
  name: string;
  meaning?: string;
  shortcut?: string;
  chosen: boolean;
  compact?: boolean;
  onClick: () => void;
}

function ChoiceButton({ name, meaning, shortcut, chosen, compact, onClick }: ChoiceButtonProps): ReactNode {
  return (
    <button
      type="button"
      className="choice"
      aria-pressed={chosen}
      title={compact ? meaning : undefined}
      // Focus stays where it is, so that Enter still means "next" after a click.
      onMouseDown={(event) => document.activeElement?.tagName !== "TEXTAREA" && event.preventDefault()}
      onClick={onClick}
    >
      {!compact && shortcut && <kbd>{shortcut.toUpperCase()}</kbd>}
      <span className="grow">
        <span className="answer">{name}</span>
        {!compact && meaning && <span className="choice-meaning">{meaning}</span>}
      </span>
      {chosen && <Check />}
    </button>
  );
}
