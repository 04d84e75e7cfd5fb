import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useRef } from "react";
import type { Criterion, Evaluator, Row } from "../../api/types";
import { Answer, Score } from "../../components/Answer";
import { Rationale } from "../../components/Rationale";
import { hasKappa } from "../../components/rubric";
import { useRows } from "../../components/useRows";
import { measure } from "../../ui/format";

interface ListProps {
  ids: number[];
  criterion: Criterion;
  evaluator: Evaluator;
  onOpen: (index: number) => void;
}

export function VerdictList({ ids, onOpen, ...about }: ListProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: ids.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 84,
    overscan: 6,
  });
  const places = list.getVirtualItems();
  const rows = useRows(
    ids,
    places.map(({ index }) => index),
    [about.evaluator.in_use.id],
  );
  return (
    <div className="scroll" ref={scroller} style={{ flex: ids.length > 0 ? 1 : 0 }}>
      <div style={{ height: list.getTotalSize(), paddingTop: places[0]?.start }}>
        {places.map(({ index }) => {
          const row = rows.get(ids[index] ?? 0);
          return (
            <div className="verdict" key={ids[index]} data-index={index} ref={list.measureElement}>
              {row && <Verdict row={row} onOpen={() => onOpen(index)} {...about} />}
            </div>
          );
        })}
      </div>
    </div>
  );
}

function Verdict({
  row,
  criterion,
  evaluator,
  onOpen,
}: Omit<ListProps, "ids" | "onOpen"> & { row: Row; onOpen: () => void }): ReactNode {
  const score = row.scores[evaluator.in_use.id];
  return (
    <>
      <div className="verdict-text">
        <button type="button" className="verdict-open" onClick={onOpen}>
          <span className="clip soft">{row.input}</span>
          <span className="two-lines">{row.output || "(empty)"}</span>
        </button>
        {typeof score?.value === "string" && <p className="rationale small">{score.value}</p>}
        {score && <Rationale evaluator={evaluator} score={score} />}
      </div>
      {criterion.type !== "text" && (
        <dl className="verdict-answers small">
          {hasKappa(criterion) && (
            <>
              <dt className="soft clip">Ground truth</dt>
              <dd className="row">
                <Answer value={row.truth[criterion.id]?.value} />
              </dd>
            </>
          )}
          <dt className="soft clip">{evaluator.name}</dt>
          <dd className="row">
            <Score score={score} />
            {evaluator.in_use.code?.thresholds && score?.raw !== undefined && (
              <span className="soft figures">{measure(score.raw)}</span>
            )}
          </dd>
        </dl>
      )}
    </>
  );
}
