import type { ReactNode } from "react";
import { useCatalog } from "../../api/state";
import { NumberInput, Select } from "../../ui/Field";
import { figureOf, type Line, windowText } from "./rule";

const sides = [
  ["below", "is below"],
  ["above", "is above"],
] as const;

const windows = [15, 60, 6 * 60, 24 * 60, 7 * 24 * 60];

/** Where an alert goes off, as a sentence to fill in. */
export function LineFields({ line, onChange }: { line: Line; onChange: (line: Line) => void }): ReactNode {
  const catalog = useCatalog();
  const change = (edit: Partial<Line>): void => onChange({ ...line, ...edit });
  const figures = [...catalog.active.evaluators.map(({ id }) => id), 0]
    .map((id) => ({ id, ...figureOf(id, catalog) }))
    .filter(({ type }) => type !== "text" && type !== "multi_select");
  const scale = figureOf(line.evaluator_id, catalog).type === "yes_no" ? 100 : 1;
  const watch = (id: number): void =>
    change({ evaluator_id: id, above: !id, value: !id ? 0.05 : figureOf(id, catalog).type === "yes_no" ? 0.8 : 3 });
  return (
    <fieldset className="stack tight">
      <legend className="field-label">Alert when</legend>
      <Select
        aria-label="Figure"
        value={line.evaluator_id}
        options={figures.map(({ id, name }) => [id, name])}
        onChange={watch}
      />
      <div className="row">
        <Select
          aria-label="Side"
          value={line.above ? "above" : "below"}
          options={sides}
          onChange={(side) => change({ above: side === "above" })}
        />
        <NumberInput
          aria-label="Line"
          value={Number((line.value * scale).toPrecision(10))}
          onChange={(value) => change({ value: value / scale })}
        />
        {scale === 100 && "%"} over the last
        <Select
          aria-label="Window"
          value={line.minutes}
          options={[...new Set([...windows, line.minutes])].map((minutes) => [minutes, windowText(minutes)])}
          onChange={(minutes) => change({ minutes })}
        />
      </div>
      <div className="row">
        and rests on at least
        <NumberInput
          aria-label="Fewest items"
          min={1}
          step={1}
          value={line.fewest}
          onChange={(fewest) => change({ fewest })}
        />
        items
      </div>
    </fieldset>
  );
}
