import type { ReactNode } from "react";
import type { ImportPreview, Plan } from "../../api/types";
import { Select } from "../../ui/Field";

type Meanings = NonNullable<Plan["meanings"]>;

interface OwnWordsProps {
  words: ImportPreview["words"];
  meanings: Meanings;
  onChange: (meanings: Meanings) => void;
}

const unsaid = "?";

/** Asks what each of the user's own words in a label stands for. */
export function OwnWords({ words, meanings, onChange }: OwnWordsProps): ReactNode {
  return words.map(({ criterion, words, choices }) => (
    <fieldset className="own-words stack tight" key={criterion}>
      <legend className="field-label">{`What do these answers to “${criterion}” mean?`}</legend>
      <p className="soft small">
        {choices[0] === "Yes" && "Yes is good. "}
        {choices.at(-1) !== "No" && "On a scale, the highest level is best."}
      </p>
      <div className="row wrap">
        {words.map((word) => {
          const own = (m: Meanings[number]): boolean => m.criterion === criterion && m.word === word;
          const say = (answer: string): void =>
            onChange([...meanings.filter((m) => !own(m)), ...(answer === unsaid ? [] : [{ criterion, word, answer }])]);
          return (
            <span className="row" key={word}>
              <span className="answer clip">{word}</span>
              <Select
                aria-label={`What ${word} means`}
                value={meanings.find(own)?.answer ?? unsaid}
                options={[
                  [unsaid, "Choose…"],
                  ...choices.map(
                    (choice) => [choice, Number.isNaN(Number(choice)) ? choice : `Level ${choice}`] as const,
                  ),
                  ["", "No answer"],
                ]}
                onChange={say}
              />
            </span>
          );
        })}
      </div>
    </fieldset>
  ));
}
