import { diffWordsWithSpace } from "diff";
import { type ReactNode, useMemo } from "react";
import type { Version } from "../../api/types";
import { answerText, choiceName, choicesOf } from "../../components/rubric";
import { count } from "../../ui/format";

/** A version as one text, so that two can be compared word by word. */
function written({ judge, code, fit, embedder }: Version): string {
  const signals = new Set(fit?.heads.flatMap(({ terms }) => terms.map(({ signal }) => signal))).size;
  const parts = judge
    ? [
        `Model: ${judge.model}${judge.rationale_first ? ", rationale first" : ""}`,
        judge.instructions,
        `Question: ${judge.rubric.question}`,
        judge.rubric.guidance && `Guidance: ${judge.rubric.guidance}`,
        ...choicesOf(judge.rubric).map((choice) => choice.meaning && `${choiceName(choice)}: ${choice.meaning}`),
        ...(judge.notes ?? []).map(({ text }) => `Note: ${text}`),
        ...(judge.examples ?? []).map(
          ({ value, content, note }) => `Example of ${answerText(value)}: ${content.output} ${note ?? ""}`,
        ),
        ...(judge.checks ?? []).map((check) => `Check: ${check}`),
      ]
    : [];
  parts.push(
    code?.source,
    code && `Result: ${code.result}`,
    code?.target && `Target: ${code.target}`,
    code?.thresholds && `Thresholds: at ${code.lower_is_better ? "most" : "least"} ${code.thresholds.join(", ")}`,
    embedder && `Embeddings: ${embedder}`,
    fit && `Fit: ${count(signals, "signal")}, from ${count(fit.labels, "label")}`,
  );
  return `${parts.filter(Boolean).join("\n")}\n`;
}

/** Keeps of an unchanged stretch only the lines next to a change. */
function folded(text: string, first: boolean, last: boolean): string {
  const lines = text.split("\n");
  if (lines.length <= 5) return text;
  return [...(first ? [] : lines.slice(0, 2)), "⋯", ...(last ? [] : lines.slice(-2))].join("\n");
}

export function DesignDiff({ from, to }: { from: Version; to: Version }): ReactNode {
  const changes = useMemo(() => diffWordsWithSpace(written(from), written(to)), [from, to]);
  if (changes.length === 1) return <p className="soft">The prompt is the same.</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <pre className="diff" tabIndex={0}>
      {changes.map(({ value, added, removed }, i) => {
        const Tag = added ? "ins" : removed ? "del" : "span";
        // biome-ignore lint/suspicious/noArrayIndexKey: a change has no other identity
        return <Tag key={i}>{Tag === "span" ? folded(value, i === 0, i === changes.length - 1) : value}</Tag>;
      })}
    </pre>
  );
}
