import { ChevronDown, ChevronUp, MessagesSquare, Tag } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useData } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { LabelPick, Session } from "../../api/types";
import { ItemAnswers } from "../../components/ItemAnswers";
import { ItemContent } from "../../components/ItemContent";
import { Button, IconButton } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { count, day, whole } from "../../ui/format";
import { useKeys } from "../../ui/hooks";
import { Notice } from "../../ui/Notice";
import { Waiting } from "../../ui/Page";
import { inTreeOrder, Step, stepTitle } from "./Step";

/** A place in a list of sessions, which is kept as it was while new ones arrive. */
export interface OpenedSession {
  names: string[];
  index: number;
  pick: LabelPick;
}

interface SessionSheetProps {
  opened: OpenedSession;
  onMove: (opened: OpenedSession | null) => void;
}

/** A conversation or an agent's steps, beside all that was said of the chosen one. */
export function SessionSheet({ opened, onMove }: SessionSheetProps): ReactNode {
  const { names, index, pick } = opened;
  const name = names[index] ?? "";
  const { data, error } = useData("live/session", { name });
  const move = (by: number) => (): void => {
    if (names[index + by] !== undefined) onMove({ ...opened, index: index + by });
  };
  useKeys({ j: move(1), arrowright: move(1), k: move(-1), arrowleft: move(-1) }, "dialog");
  return (
    <Dialog
      size="sheet"
      title={`Session ${name}`}
      onClose={() => onMove(null)}
      tools={
        <>
          <span className="soft grow clip">{data?.steps[0] && day(data.steps[0].time)}</span>
          <span className="soft figures">{`${whole(index + 1)} of ${whole(names.length)}`}</span>
          <IconButton icon={ChevronUp} label="Previous session (K)" onClick={move(-1)} />
          <IconButton icon={ChevronDown} label="Next session (J)" onClick={move(1)} />
        </>
      }
    >
      {data ? <Steps key={name} name={name} session={data} pick={pick} /> : <Waiting error={error} />}
    </Dialog>
  );
}

function Steps({ name, session, pick }: { name: string; session: Session; pick: LabelPick }): ReactNode {
  const steps = inTreeOrder(session.steps);
  const outer = steps.filter(({ depth }) => depth === 0);
  const failing = steps.find(
    ({ failed, scores }) => failed || Object.values(scores).some(({ value }) => value === false),
  );
  // 0 is the whole session.
  const [chosen, setChosen] = useState((failing ?? outer.at(-1))?.item_id ?? 0);
  const ids = [0, ...steps.map(({ item_id }) => item_id)];
  const move = (by: number) => (): void => setChosen(ids[ids.indexOf(chosen) + by] ?? chosen);
  useKeys({ arrowdown: move(1), arrowup: move(-1) }, "dialog");
  const step = steps.find(({ item_id }) => item_id === chosen);
  return (
    <div className="panes">
      <div className="scroll grow">
        <div className="steps stack">
          <div className={`step card ${step ? "" : "chosen"}`}>
            <button type="button" className="step-head row" aria-pressed={!step} onClick={() => setChosen(0)}>
              <MessagesSquare className="soft" />
              <strong className="grow">Whole session</strong>
              <span className="soft small">{`${session.cut ? "the latest " : ""}${count(steps.length, "step")}`}</span>
            </button>
            {!step && session.wholes[0] && <Conversation id={session.wholes[0].item_id} />}
          </div>
          {steps.map((one) => (
            <Step key={one.item_id} step={one} chosen={one === step} onChoose={() => setChosen(one.item_id)} />
          ))}
        </div>
      </div>
      <aside className="item-answers scroll" aria-label="Evaluations">
        <section>
          <h2 className="clip">{step ? stepTitle(step) : "Whole session"}</h2>
        </section>
        {step ? <Evaluations id={step.item_id} pick={pick} /> : <Whole name={name} session={session} pick={pick} />}
      </aside>
    </div>
  );
}

function Conversation({ id }: { id: number }): ReactNode {
  const { data } = useData("items/get", { id, versions: [] });
  return data && <ItemContent item={data.item} />;
}

function Whole({ name, session, pick }: { name: string; session: Session; pick: LabelPick }): ReactNode {
  const take = useAction("live/whole");
  const [latest] = session.wholes;
  return (
    <>
      {!session.current && (
        <section className="stack">
          {latest ? (
            <Notice>{`The session has gone on. What is below is of it as it stood on ${day(latest.time)}.`}</Notice>
          ) : (
            <p className="soft">Nothing has been said of the session as a whole.</p>
          )}
          <Button icon={Tag} busy={take.isPending} onClick={() => take.mutate({ name })}>
            {latest ? "Label it as it is now" : "Label the whole session"}
          </Button>
        </section>
      )}
      {latest && <Evaluations id={latest.item_id} pick={pick} />}
    </>
  );
}

/** Leaves out the measures that have nothing to say of the item. */
function Evaluations({ id, pick }: { id: number; pick: LabelPick }): ReactNode {
  const { criteria, evaluators } = useCatalog().active;
  const { data, error } = useData("items/get", { id, versions: evaluators.map((e) => e.in_use.id) });
  if (!data) return <Waiting error={error} />;
  const scored = (criterion: number): boolean =>
    evaluators.some((e) => e.criterion_id === criterion && data.scores[e.in_use.id]);
  const shown = criteria
    .filter((c) => scored(c.id) || (!c.measure && data.item.output !== undefined))
    .toSorted((a, b) => Number(scored(b.id)) - Number(scored(a.id)));
  if (shown.length === 0) {
    const why =
      data.item.output === undefined ? "It has no output to judge." : "Add a criterion, and you can label it here.";
    return <section className="soft">{why}</section>;
  }
  return shown.map((c) => <ItemAnswers key={`${id} ${c.id}`} criterion={c} detail={data} pick={pick} />);
}
