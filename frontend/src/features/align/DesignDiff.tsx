import type { ReactNode } from "react";
import type { Version } from "../../api/types";
import { answerText, choiceName, choicesOf } from "../../components/rubric";
import { TextDiff } from "../../components/TextDiff";
import { count } from "../../ui/format";

/** A version as one text, so that two can be compared word by word. */
function written({ judge, code, fit, embedder }: Version): string {
  const signals = new Set(fit?.heads.flatMap(({ terms }) => terms.map(({ signal }) => signal))).size;
  const parts = judge
    ? [
        `Model: ${judge.model}${judge.host ? ` at ${judge.host}` : ""}${judge.rationale_first ? ", rationale first" : ""}`,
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

export function DesignDiff({ from, to }: { from: Version; to: Version }): ReactNode {
  const [before, after] = [written(from), written(to)];
  return before === after ? <p className="soft">The prompt is the same.</p> : <TextDiff from={before} to={after} />;
}
