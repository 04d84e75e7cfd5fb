import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Criterion } from "../../api/types";
import { answerText } from "../../components/rubric";
import { Button, IconButton } from "../../ui/Button";
import { Input, TextArea } from "../../ui/Field";
import type { Draft } from "./useDraft";

/** A judge's notes, examples and checks. */
export function Teaching({ criterion, draft: { judge, edit } }: { criterion: Criterion; draft: Draft }): ReactNode {
  const { notes = [], examples = [], checks = [] } = judge;
  return (
    <div className="judge-part stack loose scroll grow">
      <Entries
        noun="note"
        title="Notes"
        hint="Rules that the judge follows."
        entries={notes}
        blank={{ text: "" }}
        onChange={(notes) => edit({ notes })}
      >
        {(note, label, change) => (
          <TextArea aria-label={label} value={note.text} onChange={(text) => change({ ...note, text })} />
        )}
      </Entries>
      <Entries
        noun="example"
        title="Examples"
        hint="Labelled items that the judge is shown. Open a disagreement and press E to add it."
        entries={examples}
        onChange={(examples) => edit({ examples })}
      >
        {(example, label, change) => (
          <div className="stack tight grow example">
            <span className="two-lines" dir="auto">
              <strong>{answerText(example.value)}</strong> {example.content.output}
            </span>
            <Input
              aria-label={`Reason for ${label}`}
              placeholder="Why that is the answer (optional)"
              value={example.note ?? ""}
              onChange={(note) => change({ ...example, note })}
            />
          </div>
        )}
      </Entries>
      {(criterion.type === "yes_no" || criterion.type === "scale") && (
        <Entries
          noun="check"
          title="Checks"
          hint="Narrow yes/no questions, best about one fault each. A fit learns which way they count, beside the verdict."
          entries={checks}
          blank=""
          onChange={(checks) => edit({ checks })}
        >
          {(check, label, change) => <TextArea aria-label={label} value={check} onChange={change} />}
        </Entries>
      )}
    </div>
  );
}

interface EntriesProps<T> {
  noun: string;
  title: string;
  hint: string;
  entries: T[];
  /** What a new entry starts as, if one can be added here. */
  blank?: T;
  onChange: (entries: T[]) => void;
  children: (entry: T, label: string, change: (entry: T) => void) => ReactNode;
}

function Entries<T>({ noun, title, hint, entries, blank, onChange, children }: EntriesProps<T>): ReactNode {
  return (
    <section className="stack tight entries" aria-label={title}>
      <div className="row">
        <h3 className="grow">{title}</h3>
        {blank !== undefined && (
          <Button look="ghost" icon={Plus} onClick={() => onChange([...entries, blank])}>{`Add a ${noun}`}</Button>
        )}
      </div>
      <p className="soft small">{hint}</p>
      {entries.map((entry, i) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: an entry's text changes as it is typed
        <div className="row" key={i}>
          {children(entry, `${noun} ${i + 1}`, (changed) => onChange(entries.with(i, changed)))}
          <IconButton icon={X} label={`Remove ${noun} ${i + 1}`} onClick={() => onChange(entries.toSpliced(i, 1))} />
        </div>
      ))}
    </section>
  );
}
