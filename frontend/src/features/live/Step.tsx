import { Bot, CircleAlert, type LucideIcon, MessageSquare, MessagesSquare, Wrench } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useCatalog } from "../../api/state";
import type { Session } from "../../api/types";
import { Score } from "../../components/Answer";
import { targetName } from "../../components/code";
import { ItemContent } from "../../components/ItemContent";
import { count, latency } from "../../ui/format";
import { Badge } from "../../ui/Notice";

type TreeStep = Session["steps"][number] & { depth: number };

/** Puts each step after its parent. One whose parent is missing, or is its own descendant, stands at the top. */
export function inTreeOrder(steps: Session["steps"]): TreeStep[] {
  const ordered = new Map<number, TreeStep>();
  const add = (step: Session["steps"][number], depth: number): void => {
    if (ordered.has(step.item_id)) return;
    ordered.set(step.item_id, { ...step, depth });
    for (const child of steps) if (child.parent && child.parent === step.record) add(child, depth + 1);
  };
  const records = new Set(steps.map(({ record }) => record));
  for (const step of [...steps.filter(({ parent }) => !records.has(parent)), ...steps]) add(step, 0);
  return [...ordered.values()];
}

const kinds: Record<TreeStep["kind"], [string, LucideIcon]> = {
  completion: ["Completion", MessageSquare],
  trace: ["Trace", Bot],
  tool: ["Tool", Wrench],
  session: ["Session", MessagesSquare],
};

export const stepTitle = ({ kind, item }: TreeStep): string =>
  targetName(item.target ?? "") || [kinds[kind][0], item.metadata?.tool].filter(Boolean).join(" ");

const plain = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value)).slice(0, 600);

export function Step({ step, chosen, onChoose }: { step: TreeStep; chosen: boolean; onChoose: () => void }): ReactNode {
  const { item, scores, depth } = step;
  const { criteria, evaluators } = useCatalog().active;
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (chosen) card.current?.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  const Icon = kinds[step.kind][1];
  const { model, latency_ms: took, total_tokens: tokens, error } = item.metadata ?? {};
  const facts = [
    model,
    typeof took === "number" && latency(took),
    typeof tokens === "number" && count(tokens, "token"),
  ];
  const asked =
    item.history?.at(-1)?.content ??
    Object.values(item.inputs ?? {})
      .map(plain)
      .join(" · ");
  const answered = item.output || (item.tool_calls === undefined ? "" : plain(item.tool_calls));
  return (
    <div ref={card} className={`step card ${chosen ? "chosen" : ""}`} style={{ marginLeft: 20 * Math.min(depth, 6) }}>
      <button type="button" className="step-head stack tight" aria-pressed={chosen} onClick={onChoose}>
        <span className="row">
          <Icon className="soft" />
          <strong className="clip">{stepTitle(step)}</strong>
          {step.failed && (
            <Badge tone="bad" icon={CircleAlert}>
              Failed
            </Badge>
          )}
          <span className="soft small figures grow clip step-facts">{facts.filter(Boolean).join(" · ")}</span>
        </span>
        {!chosen && (
          <>
            <span className="soft two-lines">{plain(asked)}</span>
            <span className="two-lines">{plain(answered || (error ?? ""))}</span>
            <span className="row wrap small step-scores">
              {evaluators
                .filter(({ in_use }) => scores[in_use.id])
                .map(({ id, criterion_id, in_use }) => (
                  <span className={`row ${scores[in_use.id]?.value === false ? "failing" : ""}`} key={id}>
                    <span className="soft">{criteria.find((c) => c.id === criterion_id)?.name}</span>
                    <Score score={scores[in_use.id]} />
                  </span>
                ))}
            </span>
          </>
        )}
      </button>
      {chosen && <ItemContent item={item} />}
    </div>
  );
}
