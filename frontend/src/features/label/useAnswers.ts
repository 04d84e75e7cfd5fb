import { useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import { refresh } from "../../api/queries";
import type { Value } from "../../api/types";

export interface Said {
  value: Value;
  note: string;
}

export interface Change {
  item: number;
  criterion: number;
  before: Said;
  after: Said;
}

export interface Answers {
  /** What the user has said in this sitting, whether or not it has reached the disk yet. */
  said: (item: number, criterion: number) => Said | undefined;
  change: (change: Change) => void;
  /** Takes back the last change, and gives it. */
  undo: () => Change | undefined;
  canUndo: boolean;
  /** "saved" only once every change is on disk. */
  status: "idle" | "saving" | "saved" | "failed";
}

/** Shows each answer at once and saves them in order. One that cannot be saved is taken off the screen. */
export function useAnswers(
  store: (item: number, criterion: number, said: Said) => Promise<unknown>,
  onFailed: (change: Change) => void,
): Answers {
  const [given, setGiven] = useState<Record<string, Said>>({});
  const [history, setHistory] = useState<Change[]>([]);
  const [status, setStatus] = useState<Answers["status"]>("idle");
  const line = useRef({ last: Promise.resolve(), waiting: 0, failed: false, stored: new Map<string, Said>() }).current;
  useEffect(() => () => void line.last.then(refresh), [line]);

  const save = (change: Change): void => {
    const { item, criterion, before, after } = change;
    const key = `${item} ${criterion}`;
    const show = (said: Said): void => setGiven((all) => ({ ...all, [key]: said }));
    if (!line.stored.has(key)) line.stored.set(key, before);
    if (line.waiting++ === 0) line.failed = false;
    show(after);
    setStatus("saving");
    line.last = line.last.then(async () => {
      try {
        await store(item, criterion, after);
        line.stored.set(key, after);
      } catch (error) {
        line.failed = true;
        show(line.stored.get(key) ?? before);
        toast.error("That answer was not saved", {
          description: (error as Error).message,
          duration: Infinity,
          action: { label: "Try again", onClick: () => save(change) },
        });
        onFailed(change);
      }
      if (--line.waiting === 0) setStatus(line.failed ? "failed" : "saved");
    });
  };

  return {
    said: (item, criterion) => given[`${item} ${criterion}`],
    change: (change) => {
      setHistory((all) => [...all, change]);
      save(change);
    },
    undo: () => {
      const last = history.at(-1);
      setHistory(history.slice(0, -1));
      if (last) save({ ...last, before: last.after, after: last.before });
      return last;
    },
    canUndo: history.length > 0,
    status,
  };
}
