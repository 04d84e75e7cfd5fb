import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { TextArea } from "./Field";

interface SavedTextProps extends Omit<ComponentProps<typeof TextArea>, "value" | "onChange"> {
  saved: string;
  onSave: (text: string) => void;
  /** Called after Enter has saved. Shift+Enter starts a new line. */
  onDone?: () => void;
}

/** A text box that saves after a pause, when it is left, and when it goes away. */
export function SavedText({ saved, onSave, onDone, ...rest }: SavedTextProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const unsaved = useRef<string | null>(null);
  const flush = (): void => {
    const text = unsaved.current;
    unsaved.current = null;
    if (text !== null && text !== saved) onSave(text);
  };
  const flushLater = useEffectEvent(flush);
  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => flushLater(), 1500);
    return () => clearTimeout(timer);
  }, [typed]);
  useEffect(() => () => flushLater(), []);

  return (
    <TextArea
      {...rest}
      value={typed ?? saved}
      onChange={(text) => {
        unsaved.current = text;
        setTyped(text);
      }}
      onBlur={() => {
        flush();
        setTyped(null);
      }}
      onKeyDown={(event) => {
        const done = event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing;
        if (!done && event.key !== "Escape") return;
        event.preventDefault();
        event.currentTarget.blur();
        if (done) onDone?.();
      }}
    />
  );
}
