import { useQueries } from "@tanstack/react-query";
import { type ReactNode, useId, useRef, useState } from "react";
import { toast } from "sonner";
import type { Content, Criterion, Label, Score } from "../../api/types";
import { ItemContent } from "../../components/ItemContent";
import { Button } from "../../ui/Button";
import { whole } from "../../ui/format";
import { useKeys } from "../../ui/hooks";
import { Waiting } from "../../ui/Page";
import { Question } from "./Question";
import { SittingEnd } from "./SittingEnd";
import { Suggestion } from "./Suggestion";
import { type Change, type Said, useAnswers } from "./useAnswers";
import "./label.css";

/** How many items are loaded ahead, so that the next one shows at once. */
const ahead = 3;
const statuses = { idle: "", saving: "Saving…", saved: "Saved", failed: "Not saved" };

/** Where a sitting's items come from, and where its answers go. */
export interface Desk {
  ids: number[];
  /** Counts the finished items too, whether or not they are among the ids. */
  total: number;
  /** The items before this place are finished. */
  start?: number;
  task: (id: number) => Promise<{ item: Content; own: Label[]; unclear?: boolean; score?: Score }>;
  save: (item: number, criterion: number, said: Said) => Promise<unknown>;
  /** Only a batch remembers that an item was skipped or unclear. */
  mark?: (item: number, mark: { skipped?: boolean; unclear?: boolean }) => Promise<unknown>;
}

interface SittingProps {
  desk: Desk;
  criteria: Criterion[];
  onAgain: () => void;
  /** The way out, at the end. */
  leave: ReactNode;
}

/** One pass through a queue: an item at a time, and within it a criterion at a time. */
export function Sitting({ desk, criteria, onAgain, leave }: SittingProps): ReactNode {
  const { ids, total, start = 0 } = desk;
  const sitting = useId();
  // Without a chosen step, the first criterion that had no answer is in hand.
  const [{ index, step: chosenStep }, setPlace] = useState<{ index: number; step?: number }>({ index: start });
  const [flags, setFlags] = useState<Record<number, boolean>>({});
  const [raw, setRaw] = useState(false);
  const returnTo = (change?: Change): void => {
    if (change)
      setPlace({ index: ids.indexOf(change.item), step: criteria.findIndex(({ id }) => id === change.criterion) });
  };
  const answers = useAnswers(desk.save, returnTo);
  const [task] = useQueries({
    queries: ids
      .slice(index, index + ahead)
      .map((id) => ({ queryKey: ["task", sitting, id], queryFn: () => desk.task(id) })),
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
  // Text is optional beside other questions, but for a golden response, whose id is 0.
  const closed = criteria.filter(({ id, type }) => type !== "text" || id === 0);
  const complete = (of: number): boolean =>
    flags[of] || (closed.length > 0 ? closed : criteria).every((c) => said(c, of).value !== null);
  const go = (to: number): void => setPlace({ index: Math.min(Math.max(to, 0), ids.length) });
  const goToStep = (to: number): void => setPlace({ index, step: Math.min(Math.max(to, 0), criteria.length - 1) });
  const advance = (from: number): void => (from + 1 < criteria.length ? goToStep(from + 1) : go(index + 1));
  const change = (criterion: Criterion, after: Said): void =>
    answers.change({ item, criterion: criterion.id, before: said(criterion), after });
  const undo = (): void => returnTo(answers.undo());
  const unclear = flags[item] ?? task?.data?.unclear ?? false;
  const skip = (): void => {
    // A skip that is not stored costs nothing: the item comes again.
    if (task && !complete(item)) desk.mark?.(item, { skipped: true }).catch(() => {});
    go(index + 1);
  };
  const flag = (): unknown =>
    task &&
    desk.mark?.(item, { unclear: !unclear }).then(
      () => setFlags((all) => ({ ...all, [item]: !unclear })),
      (error: Error) => toast.error("The flag was not saved", { description: error.message }),
    );
  const score = task?.data?.score;
  const confirm = (): void => {
    const [criterion] = criteria;
    if (score && criterion && said(criterion).value === null)
      change(criterion, { ...said(criterion), value: score.value });
    advance(step);
  };
  useKeys({
    arrowleft: () => go(index - 1),
    arrowright: skip,
    s: skip,
    f: desk.mark && flag,
    arrowup: () => goToStep(step - 1),
    arrowdown: () => goToStep(step + 1),
    enter: confirm,
    u: undo,
    "mod+z": undo,
    r: () => setRaw(!raw),
  });

  const [finished] = useState(() => new Set(ids.slice(0, start)));
  const done =
    total - ids.length + start + [...earlier.keys()].filter((id) => !finished.has(id) && complete(id)).length;
  return (
    <>
      <progress className="label-progress" aria-label="Items labelled" value={done} max={total || 1} />
      <div className="panes">
        {!task && (
          <SittingEnd
            leave={leave}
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
              {score && <Suggestion score={score} onConfirm={confirm} />}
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
        <Button look="ghost" disabled={!task} onClick={skip}>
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
        {desk.mark && (
          <Button look="ghost" disabled={!task} aria-pressed={unclear} onClick={flag}>
            <kbd>F</kbd>
            {unclear ? "Flagged as unclear" : "The question is unclear"}
          </Button>
        )}
        <span className="grow" />
        <span className="soft" role="status">
          {statuses[answers.status]}
        </span>
        <span className="figures answer">{`${whole(done)} of ${whole(total)} labelled`}</span>
      </footer>
    </>
  );
}
