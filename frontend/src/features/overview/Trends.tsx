import * as Plot from "@observablehq/plot";
import { type ReactNode, useMemo } from "react";
import { useData } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Board, Scope } from "../../api/types";
import { formatOf, rangeText, SourceName } from "../../components/Source";
import { useChart } from "../../components/useChart";
import { decimal } from "../../ui/format";
import { Waiting } from "../../ui/Page";

/** More would not fit. The Runs screen lists them all. */
const mostRuns = 16;

const splits = [
  ["train", "circle", "●", "var(--soft)"],
  ["valid", "square", "■", "var(--warn)"],
  ["test", "triangle", "▲", "var(--accent)"],
] as const;

/** Each criterion's figure in each run, by split, with its interval. */
export default function Trends({
  scope,
  agreement,
  empty,
}: {
  scope: Scope;
  agreement: boolean;
  empty: ReactNode;
}): ReactNode {
  const { data: board, error } = useData("testruns/board", { ...scope, agreement, by_split: true }, { keep: true });
  if (!board) return <Waiting error={error} />;
  if (board.sources.length === 0) return empty;
  return (
    <div className="card-line stack tight">
      <div className="trends">
        {board.sources.map((source, at) => (
          <div key={source.criterion_id}>
            <div className="row">
              <h3 className="clip">{source.criterion}</h3>
              {source.evaluator !== source.criterion && <SourceName source={source} />}
            </div>
            <Trend board={board} at={at} />
          </div>
        ))}
      </div>
      <p className="row soft small">
        {splits.map(([name, , sign, color]) => (
          <span key={name}>
            <span style={{ color }}>{sign}</span> {name}
          </span>
        ))}
        <span>Each bar is a 95% interval.</span>
      </p>
    </div>
  );
}

function Trend({ board, at }: { board: Board; at: number }): ReactNode {
  const type = useCatalog().criteria.find(({ id }) => id === board.sources[at]?.criterion_id)?.type;
  const options = useMemo((): Plot.PlotOptions => {
    const show = board.agreement ? decimal : formatOf(type);
    const runs = [...new Set(board.rows.map(({ name }) => name))].slice(-mostRuns);
    const points = board.rows.flatMap(({ name, split, cells }) => {
      const cell = cells[at];
      return split && cell && cell.value !== null && runs.includes(name) ? { name, split, ...cell } : [];
    });
    const room = Math.max(2, Math.floor(56 / runs.length));
    return {
      height: 150,
      x: {
        type: "point",
        domain: runs,
        label: null,
        tickSize: 0,
        tickFormat: (name: string) => (name.length > room ? `${name.slice(0, room - 1)}…` : name),
      },
      y: { nice: true, ticks: 4, grid: true, label: null, tickSize: 0, tickFormat: show },
      marks: splits.flatMap(([split, symbol, , stroke], i) => {
        const own = points.filter((point) => point.split === split);
        const shared = { x: "name", dx: (i - 1) * (runs.length > 8 ? 5 : 9), stroke };
        return [
          Plot.ruleX(own, { ...shared, y1: "low", y2: "high", strokeWidth: 3, strokeOpacity: 0.25 }),
          Plot.line(own, { ...shared, y: "value", strokeWidth: 1, strokeOpacity: 0.6 }),
          Plot.dot(own, {
            ...shared,
            y: "value",
            symbol,
            fill: stroke,
            r: 2.5,
            title: (p: (typeof own)[number]) =>
              `${p.name}, ${split}: ${show(p.value ?? 0)} (${rangeText(p, show)}), n = ${p.n}`,
          }),
        ];
      }),
    };
  }, [board, at, type]);
  // The Runs screen has the same figures as a table.
  return <div ref={useChart(options)} className="trend" aria-hidden />;
}
