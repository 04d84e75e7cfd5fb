import type { ReactNode } from "react";
import { useCatalog } from "../api/state";
import { Checkbox } from "../ui/Field";
import { HostMark } from "./ModelPicker";

export const toggled = (ids: number[], id: number, on: boolean): number[] => [
  ...ids.filter((i) => i !== id),
  ...(on ? [id] : []),
];

/** The evaluators that Assize can run, to tick. */
export function EvaluatorChoice({ ids, onChange }: { ids: number[]; onChange: (ids: number[]) => void }): ReactNode {
  const { criteria, evaluators } = useCatalog().active;
  const runnable = evaluators.filter(({ kind }) => kind !== "client");
  return (
    <fieldset className="stack tight">
      <legend className="field-label">Score with</legend>
      {runnable.length === 0 && (
        <p className="soft">There is no evaluator to run. People can label the outputs instead.</p>
      )}
      {runnable.map(({ id, name, criterion_id, in_use }) => {
        const criterion = criteria.find((c) => c.id === criterion_id);
        return (
          <Checkbox key={id} checked={ids.includes(id)} onChange={(on) => onChange(toggled(ids, id, on))}>
            {`${name} `}
            <span className="soft">{criterion?.measure ? "a measure " : `for ${criterion?.name} `}</span>
            {in_use.judge && <HostMark host={in_use.judge.host} />}
          </Checkbox>
        );
      })}
    </fieldset>
  );
}
