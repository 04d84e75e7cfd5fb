import { useQueries } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { ArrowLeft, CircleCheck } from "lucide-react";
import { type ReactNode, useId, useRef, useState } from "react";
import { call, type Output } from "../../api/client";
import type { Criterion, Label } from "../../api/types";
import { ItemContent } from "../../components/ItemContent";
import { Button } from "../../ui/Button";
import { count, whole } from "../../ui/format";
import { useKeys } from "../../ui/hooks";
import { Empty, Waiting } from "../../ui/Page";
import { Question } from "./Question";
import { type Change, type Said, useAnswers } from "./useAnswers";

/** How many items are loaded ahead, so that the next one shows at once. */
const ahead = 3;
const statuses = { idle: "", saving: "Saving…", saved: "Saved", failed: "Not saved" };

interface SittingProps {
  queue: Output<"labels/queue">;
  criteria: Criterion[];
  onAgain: () => void;
}

/** One pass through a queue: an item at a time, and within it a criterion at a time. */
export function Sitting({ queue, criteria, onAgain }: SittingProps): ReactNode {
  const { ids, total } = queue;
  const sitting = useId();
  // Without a chosen step, the first criterion that had no answer is in hand.
  const [{ index, step: chosenStep }, setPlace] = useState<{ index: number; step?: number }>({ index: 0 });
  const [raw, setRaw] = useState(false);
  const returnTo = (change?: Change): void => {
    if (change)
      setPlace({ index: ids.indexOf(change.item), step: criteria.findIndex(({ id }) => id === change.criterion) });
  };
  const answers = useAnswers((id) => (queue.by_score.includes(id) ? "score" : queue.pick), returnTo);
  const [task] = useQueries({
    queries: ids
      .slice(index, index + ahead)
      .map((id) => ({ queryKey: ["task", sitting, id], queryFn: () => call("labels/task", { id }) })),
  });

  const item = ids[index] ?? 0;
  const earlier = useRef(new Map<number, Label[]>()).current;
  if (task?.data) earlier.set(item, task.data.own);
  const before = (of: number, { id }: Criterion): Said => {
    const { value = null, note = "" } = earlier.get(of)?.find((label) => label.criterion_id === id) ?? {};
    return { value, note };
  };
  const said = (criterion: Criterion, of = item): Said => answers.said(of, criterion.id) ?? before(of, criterion);
  const step =
    chosenStep ??
    Math.max(
      0,
      criteria.findIndex((c) => before(item, c).value === null),
    );
  const closed = criteria.filter(({ type }) => type !== "text");
  const complete = (of: number): boolean =>
    (closed.length > 0 ? closed : criteria).every((c) => said(c, of).value !== null);
  const go = (to: number): void => setPlace({ index: Math.min(Math.max(to, 0), ids.length) });
  const goToStep = (to: number): void => setPlace({ index, step: Math.min(Math.max(to, 0), criteria.length - 1) });
  const advance = (from: number): void => (from + 1 < criteria.length ? goToStep(from + 1) : go(index + 1));
  const change = (criterion: Criterion, after: Said): void =>
    answers.change({ item, criterion: criterion.id, before: said(criterion), after });
  const undo = (): void => returnTo(answers.undo());
  useKeys({
    arrowleft: () => go(index - 1),
    arrowright: () => go(index + 1),
    s: () => go(index + 1),
    arrowup: () => goToStep(step - 1),
    arrowdown: () => goToStep(step + 1),
    enter: () => advance(step),
    u: undo,
    "mod+z": undo,
    r: () => setRaw(!raw),
  });

  const done = total - ids.length + [...earlier.keys()].filter(complete).length;
  return (
    <>
      <progress className="label-progress" aria-label="Items labelled" value={done} max={total || 1} />
      <div className="panes">
        {!task && (
          <End
            left={total - done}
            total={total}
            onBack={ids.length > 0 ? () => go(index - 1) : undefined}
            onAgain={onAgain}
          />
        )}
        {task && !task.data && <Waiting error={task.error} />}
        {task?.data && (
          <div className="panes grow" key={item}>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
            <div className="scroll grow" tabIndex={0}>
              <ItemContent item={task.data.item} raw={raw} />
            </div>
            <div className="item-answers scroll">
              {criteria.map((criterion, i) => (
                <Question
                  key={criterion.id}
                  criterion={criterion}
                  said={said(criterion)}
                  inHand={i === step}
                  onTake={() => goToStep(i)}
                  onChange={(after) => change(criterion, after)}
                  onDone={() => advance(i)}
                />
              ))}
            </div>
          </div>
        )}
      </div>
      <footer className="label-keys row">
        <Button look="ghost" disabled={index === 0} onClick={() => go(index - 1)}>
          <kbd>←</kbd>Back
        </Button>
        <Button look="ghost" disabled={!task} onClick={() => go(index + 1)}>
          <kbd>→</kbd>
          {complete(item) ? "Next" : "Skip"}
        </Button>
        <Button look="ghost" disabled={!answers.canUndo} onClick={undo}>
          <kbd>U</kbd>Undo
        </Button>
        <Button look="ghost" disabled={!task} onClick={() => setRaw(!raw)}>
          <kbd>R</kbd>
          {raw ? "Typeset" : "Raw text"}
        </Button>
        <span className="grow" />
        <span className="soft" role="status">
          {statuses[answers.status]}
        </span>
        <span className="figures answer">{`${whole(done)} of ${whole(total)} labelled`}</span>
      </footer>
    </>
  );
}

interface EndProps {
  left: number;
  total: number;
  onBack?: () => void;
  onAgain: () => void;
}

function End({ left, total, onBack, onAgain }: EndProps): ReactNode {
  return (
    <Empty
      icon={CircleCheck}
      title={total === 0 ? "Nothing to label here" : left > 0 ? "That was the last item" : "You have labelled them all"}
      actions={
        <>
          {onBack && (
            <Button icon={ArrowLeft} onClick={onBack}>
              Back
            </Button>
          )}
          {left > 0 && <Button onClick={() => onAgain()}>{`Return to ${count(left, "skipped item")}`}</Button>}
          <Link className="button primary" to="/">
            See the overview
          </Link>
        </>
      }
    >
      {total === 0
        ? "None of the chosen items has an output to judge."
        : "The overview shows what your labels say, and what to do next."}
    </Empty>
  );
}
