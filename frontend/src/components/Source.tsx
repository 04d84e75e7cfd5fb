import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { blindLabelled, exists } from "../api/filters";
import type { BoardCell, Criterion, Filter, Source } from "../api/types";
import { decimal, measure, percent } from "../ui/format";
import { Tip } from "../ui/Tip";

/** How a criterion's mean is written. */
export const formatOf = (type?: Criterion["type"]): ((n: number) => string) =>
  type === "scale" ? decimal : type === "number" ? measure : percent;

export function rangeText({ low, high }: Pick<BoardCell, "low" | "high">, show: (n: number) => string): string {
  return low === null || high === null ? "" : `${show(low)} to ${show(high)}`;
}

/** The items that a source's figure rests on. */
export function itemsOf({ criterion_id: criterion, version_id: version, split }: Source, agreement = false): Filter[] {
  const answered = version ? [exists({ field: "score", version })] : blindLabelled(criterion);
  return agreement ? [...answered, ...blindLabelled(criterion, split)] : answered;
}

/** Whose answers a figure rests on, marked where that is an evaluator that is not trusted. */
export function SourceName({ source }: { source: Pick<Source, "evaluator" | "doubt"> }): ReactNode {
  return (
    <span className="row source-name">
      <span className="clip">{source.evaluator || "ground truth"}</span>
      {source.doubt && (
        <Tip text={source.doubt}>
          <span className="row doubt">
            <TriangleAlert />
            not trusted
          </span>
        </Tip>
      )}
    </span>
  );
}
