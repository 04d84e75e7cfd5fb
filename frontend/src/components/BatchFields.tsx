import type { ReactNode } from "react";
import { useCatalog } from "../api/state";
import { Checkbox, Field, Input } from "../ui/Field";
import { CriterionName } from "./Answer";
import { toggled } from "./EvaluatorChoice";

interface CriteriaChoiceProps {
  ids: number[];
  onChange: (ids: number[]) => void;
  children?: ReactNode;
}

/** What a batch asks about. */
export function CriteriaChoice({ ids, onChange, children }: CriteriaChoiceProps): ReactNode {
  const { asked } = useCatalog().active;
  return (
    <fieldset className="stack tight" aria-label="Criteria">
      <span className="field-label">Ask about</span>
      <div className="row wrap collect-criteria">
        {asked.length === 0 && <span className="soft">There is no criterion yet. Add one under Criteria.</span>}
        {asked.map((c) => (
          <Checkbox key={c.id} checked={ids.includes(c.id)} onChange={(on) => onChange(toggled(ids, c.id, on))}>
            <CriterionName criterion={c} />
          </Checkbox>
        ))}
      </div>
      {children}
    </fieldset>
  );
}

export const namesIn = (text: string): string[] =>
  text
    .split(/[,;]/)
    .map((one) => one.trim())
    .filter(Boolean);

export function AnnotatorsField({ names, onChange }: { names: string; onChange: (names: string) => void }): ReactNode {
  return (
    <Field label="Annotators" hint="Names, with commas between. Each can work here, in a spreadsheet or by a link.">
      <Input value={names} placeholder="Their names" onChange={onChange} />
    </Field>
  );
}
