import type { ReactNode } from "react";
import type { Code, Criterion } from "../../api/types";
import { answerText, choicesOf } from "../../components/rubric";
import { NumberInput, Select } from "../../ui/Field";

interface ThresholdsProps {
  code: Code;
  criterion: Criterion;
  onChange: (code: Code) => void;
}

/** How a float becomes the criterion's answer. */
export function Thresholds({ code, criterion, onChange }: ThresholdsProps): ReactNode {
  const { thresholds = [], lower_is_better } = code;
  const above = choicesOf(criterion).slice(1);
  const way = thresholds.length === 0 ? "level" : lower_is_better ? "at most" : "at least";
  const choose = (to: typeof way): void => {
    const rising = (thresholds.length > 0 ? thresholds : above.map(({ value }) => Number(value) - 0.5)).toSorted(
      (a, b) => a - b,
    );
    const ordered = { level: undefined, "at least": rising, "at most": rising.toReversed() }[to];
    onChange({ ...code, thresholds: ordered, lower_is_better: to === "at most" || undefined });
  };
  const scale = criterion.type === "scale";
  return (
    <fieldset title="Once it is in use, Assize can fit this to your labels.">
      <legend className="field-label">{scale ? "Level" : "Yes when"}</legend>
      <div className="row wrap">
        <Select<typeof way>
          aria-label="Rule"
          value={way}
          options={[
            ...(scale ? [["level", "The float, rounded"] as const] : []),
            ["at least", "At least"],
            ["at most", "At most"],
          ]}
          onChange={choose}
        />
        {thresholds.map((value, i) => (
          <NumberInput
            key={above[i]?.index}
            aria-label={`Threshold for ${answerText(above[i]?.value)}`}
            value={value}
            onChange={(next) => onChange({ ...code, thresholds: thresholds.with(i, next) })}
          />
        ))}
      </div>
    </fieldset>
  );
}
