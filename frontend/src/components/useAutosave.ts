import { useEffect, useEffectEvent, useRef } from "react";
import { toast } from "sonner";
import { refresh } from "../api/queries";

interface Autosave {
  /** Says that the value is about to change, by the user's hand. */
  touch: () => void;
  /** Does what takes the place of saving, after any save that is under way. If that fails, saving goes on. */
  instead: <T>(work: () => Promise<T>) => Promise<T>;
}

/** Saves a value after each pause in its editing, and on leaving the screen, in order. */
export function useAutosave(value: unknown, save: () => Promise<unknown>): Autosave {
  const line = useRef({ unsaved: false, last: Promise.resolve() as Promise<unknown> }).current;
  const keep = useEffectEvent(() => {
    if (!line.unsaved) return;
    line.unsaved = false;
    line.last = line.last
      .then(save)
      .then(refresh, (error: Error) => toast.error("Your edit was not saved", { description: error.message }));
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: each edit restarts the pause
  useEffect(() => {
    const timer = setTimeout(() => keep(), 700);
    return () => clearTimeout(timer);
  }, [value]);
  useEffect(() => () => keep(), []);
  return {
    touch: () => {
      line.unsaved = true;
    },
    instead: async (work) => {
      line.unsaved = false;
      await line.last;
      try {
        return await work();
      } catch (error) {
        line.unsaved = true;
        throw error;
      }
    },
  };
}
