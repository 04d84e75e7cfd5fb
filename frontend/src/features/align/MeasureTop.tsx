import type { ReactNode } from "react";
import { exists } from "../../api/filters";
import type { Criterion, Result } from "../../api/types";
import { Quality } from "../../components/Quality";
import { Spread } from "../../components/Spread";
import { count } from "../../ui/format";
import type { Cell } from "./Confusion";

interface MeasureTopProps {
  criterion: Criterion;
  result: Result;
  onChoose: (cell: Cell) => void;
}

/** What scores with no labels to be held against can show: their mean and their spread. */
export function MeasureTop({ criterion, result, onChoose }: MeasureTopProps): ReactNode {
  if (result.scored === 0) return null;
  return (
    <div className="results-top measure-top">
      <div className="stack tight headline">
        <Quality
          criterion={criterion}
          summary={result.scores}
          where={[exists({ field: "score", version: result.version_id })]}
        />
        <p className="soft small">{[`${count(result.scored, "item")} scored.`, ...result.caveats].join(" ")}</p>
      </div>
      <Spread result={result} onChoose={onChoose} />
    </div>
  );
}
