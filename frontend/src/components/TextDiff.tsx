import { diffWordsWithSpace } from "diff";
import { type ReactNode, useMemo } from "react";
import "./diff.css";

/** Keeps of an unchanged stretch only the lines next to a change. */
function folded(text: string, first: boolean, last: boolean): string {
  const lines = text.split("\n");
  if (lines.length <= 5) return text;
  return [...(first ? [] : lines.slice(0, 2)), "⋯", ...(last ? [] : lines.slice(-2))].join("\n");
}

interface TextDiffProps {
  from: string;
  to: string;
  /** Shows one of the texts whole, with only its own differences marked. Without it, both show together. */
  side?: "from" | "to";
}

export function TextDiff({ from, to, side }: TextDiffProps): ReactNode {
  // Texts too long and unlike to compare in good time are shown as wholly changed.
  const changes = useMemo(
    () =>
      diffWordsWithSpace(from, to, { timeout: 200 }) ?? [
        { value: from, removed: true, added: false },
        { value: to, removed: false, added: true },
      ],
    [from, to],
  );
  return (
    <pre className={side ? "diff one-side" : "diff"} dir="auto" tabIndex={side ? undefined : 0}>
      {changes.map(({ value, added, removed }, i) => {
        if ((added && side === "from") || (removed && side === "to")) return null;
        const Tag = added ? "ins" : removed ? "del" : "span";
        // biome-ignore lint/suspicious/noArrayIndexKey: a change has no other identity
        return <Tag key={i}>{Tag === "span" && !side ? folded(value, i === 0, i === changes.length - 1) : value}</Tag>;
      })}
    </pre>
  );
}
