import type { ReactNode } from "react";
import { Checkbox } from "../../ui/Field";

interface ChoicesProps {
  label: string;
  /** What choosing none is called. */
  all?: string;
  names: string[];
  chosen?: string[];
  onChange: (chosen: string[]) => void;
}

/** Any number of names, where none stands for all. */
export function Choices({ label, all = "All", names, chosen = [], onChange }: ChoicesProps): ReactNode {
  if (names.length === 0) return null;
  return (
    <div className="export-option">
      <span className="field-label">{label}</span>
      <fieldset className="export-choices" aria-label={label}>
        <Checkbox checked={chosen.length === 0} onChange={() => onChange([])}>
          {all}
        </Checkbox>
        {names.map((name) => (
          <Checkbox
            key={name}
            checked={chosen.includes(name)}
            onChange={(checked) =>
              onChange(names.filter((other) => (other === name ? checked : chosen.includes(other))))
            }
          >
            {name}
          </Checkbox>
        ))}
      </fieldset>
    </div>
  );
}
