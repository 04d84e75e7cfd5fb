import type { ReactNode } from "react";
import { useRef } from "react";
import { useAction, useData } from "../../api/queries";
import type { Evaluator, Fit } from "../../api/types";
import { FormDialog } from "../../ui/Dialog";

interface WeightsDialogProps {
  evaluator: Evaluator;
  fit: Fit;
  onClose: () => void;
}

export function WeightsDialog({ evaluator, fit, onClose }: WeightsDialogProps): ReactNode {
  const leans = useData("versions/leaning", { id: evaluator.in_use.id }).data?.leans ?? [];
  const edited = useRef(structuredClone(fit)).current;
  const save = useAction("evaluators/edit", { showsError: true });
  const submit = (): void => {
    const heads = edited.heads.map((head) => ({ ...head, terms: head.terms.filter(({ weight }) => weight !== 0) }));
    save.mutate({ id: evaluator.id, fit: { ...edited, heads } }, { onSuccess: onClose });
  };
  return (
    <FormDialog title="Edit weights" submit="Save as a version" action={save} onSubmit={submit} onClose={onClose}>
      <p className="soft">
        An item's sum is the base plus each weight times how far that signal lies from its average, in standard
        deviations. Its answer goes up at each cut that the sum reaches. A weight of 0 removes the signal.
      </p>
      {edited.heads.map((head) => (
        <table className="sheet-table" key={head.tag ?? ""}>
          {head.tag && <caption className="eyebrow">{head.tag}</caption>}
          <tbody>
            <Figure name="Base" of={head} part="base" />
            {[...head.cuts.keys()].map((at) => (
              <Figure key={at} name={`Cut ${at + 1}`} of={head.cuts} part={at} />
            ))}
            {head.terms.map((term) => (
              <Figure
                key={term.signal}
                name={leans.find((l) => l.signal === term.signal)?.words ?? term.signal}
                of={term}
                part="weight"
              />
            ))}
          </tbody>
        </table>
      ))}
    </FormDialog>
  );
}

/** Edits one number in place. */
function Figure<Part extends PropertyKey>({
  name,
  of,
  part,
}: {
  name: string;
  of: Record<NoInfer<Part>, number>;
  part: Part;
}): ReactNode {
  return (
    <tr>
      <td className="sentence">{name}</td>
      <td className="figure">
        <input
          className="input weight"
          type="number"
          step="any"
          required
          aria-label={name}
          defaultValue={of[part]}
          onChange={(event) => {
            of[part] = event.target.valueAsNumber;
          }}
        />
      </td>
    </tr>
  );
}
