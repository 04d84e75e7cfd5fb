import { Check, Plus, Shapes } from "lucide-react";
import type { ReactNode } from "react";
import { oneOf } from "../../api/filters";
import { useAction, useData } from "../../api/queries";
import { useLiveJob } from "../../api/state";
import { Button } from "../../ui/Button";
import { count } from "../../ui/format";
import { Waiting } from "../../ui/Page";
import type { Cell } from "./Confusion";
import type { Draft } from "./useDraft";

interface PatternsProps {
  version: number;
  draft: Draft;
  onChoose: (cell: Cell) => void;
}

/** A judge's disagreements, grouped by what went wrong. */
export function Patterns({ version, draft, onChoose }: PatternsProps): ReactNode {
  const { data: patterns, error } = useData("patterns/list", { id: version });
  const start = useAction("patterns/start");
  const busy = useLiveJob(`patterns:${version}`) !== undefined;
  if (!patterns) return <Waiting error={error} />;
  const notes = draft.judge.notes ?? [];
  return (
    <div className="scroll grow">
      {patterns.map(({ name, note, item_ids }) => {
        const added = notes.some(({ text }) => text === note.text);
        return (
          <div className="verdict" key={`${name} ${item_ids[0]}`}>
            <div className="verdict-text">
              <button
                type="button"
                className="verdict-open"
                onClick={() => onChoose({ name, filter: oneOf(item_ids) })}
              >
                <span>
                  <strong>{name}</strong> <span className="soft">{count(item_ids.length, "item")}</span>
                </span>
              </button>
              <p className="soft small rationale">{note.text}</p>
            </div>
            <div className="explain">
              <Button
                icon={added ? Check : Plus}
                disabled={added || !note.text}
                onClick={() => draft.edit({ notes: [...notes, note] })}
              >
                {added ? "Added" : "Add as a note"}
              </Button>
            </div>
          </div>
        );
      })}
      <div className="empty stack">
        {patterns.length === 0 && (
          <p className="soft">
            The model reads its reasons for the 30 worst disagreements, groups them by what went wrong, and drafts a
            rule for each group.
          </p>
        )}
        <Button icon={Shapes} busy={busy} onClick={() => start.mutate({ version_id: version })}>
          {patterns.length > 0 ? "Group again" : "Find patterns"}
        </Button>
      </div>
    </div>
  );
}
