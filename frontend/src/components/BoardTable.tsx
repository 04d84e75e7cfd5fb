import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useCatalog } from "../api/state";
import type { Board, BoardCell, BoardRow, Criterion, Filter, Source } from "../api/types";
import { count, decimal, whole } from "../ui/format";
import { Tip } from "../ui/Tip";
import { formatOf, itemsOf, rangeText, SourceName } from "./Source";
import "./board.css";

/** Colour would only show a small cell's noise, so it starts at so many cases, and is full from so many. */
const [fewestColoured, fullyColoured] = [5, 30];

interface BoardTableProps {
  label: string;
  board: Board;
  /** Colours each cell by how good it is. */
  heat?: boolean;
  head: (row: BoardRow) => ReactNode;
  where: (row: BoardRow) => Filter[];
  tail?: (row: BoardRow) => ReactNode;
}

/** Slices or runs, by criteria. Every cell opens its items. */
export function BoardTable({ label, board, heat, head, where, tail }: BoardTableProps): ReactNode {
  const { criteria } = useCatalog();
  const { agreement } = board;
  return (
    <div className="board-box">
      <table className={heat ? "board heat" : "board"} aria-label={label}>
        <thead>
          <tr>
            <td />
            {board.sources.map((source) => (
              <th scope="col" key={source.criterion_id}>
                <div className="clip answer">{source.criterion}</div>
                {source.evaluator !== source.criterion && <SourceName source={source} />}
              </th>
            ))}
            {tail && <td />}
          </tr>
        </thead>
        <tbody>
          {board.rows.map((row) => (
            <tr key={`${row.slice_id} ${row.run_id}`}>
              <th scope="row">{head(row)}</th>
              {board.sources.map((source, i) => (
                <Cell
                  key={source.criterion_id}
                  cell={row.cells[i]}
                  of={row.items}
                  criterion={criteria.find(({ id }) => id === source.criterion_id)}
                  {...{ source, agreement, heat }}
                  where={[...where(row), ...itemsOf(source, agreement)]}
                />
              ))}
              {tail && <td className="board-tail">{tail(row)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface CellProps {
  cell?: BoardCell;
  of: number;
  criterion?: Criterion;
  source: Source;
  agreement?: boolean;
  heat?: boolean;
  where: Filter[];
}

/** Where a value lies from the worst, 0, to the best, 1. A number has neither. */
function goodness(value: number, { type, min = 0, answers = [] }: Criterion, agreement?: boolean): number | undefined {
  if (agreement || type === "yes_no") return Math.max(0, value);
  return type === "scale" ? (value - min) / (answers.length - 1) : undefined;
}

function shade(good: number, cases: number): string {
  const strength = Math.sqrt(Math.abs(2 * good - 1) * Math.min(1, cases / fullyColoured));
  return `color-mix(in srgb, var(--heat-${good < 0.5 ? "bad" : "good"}) ${Math.round(100 * strength)}%, transparent)`;
}

function Cell({ cell, of, criterion, source, agreement, heat, where }: CellProps): ReactNode {
  if (!cell || cell.value === null || !criterion) {
    return <td className="soft board-none">{cell?.n ? "undefined" : "–"}</td>;
  }
  const show = agreement ? decimal : formatOf(criterion.type);
  const good = heat && cell.cases >= fewestColoured ? goodness(cell.value, criterion, agreement) : undefined;
  const what = agreement ? "Kappa" : criterion.type === "yes_no" ? "The share that got a yes" : "The average";
  const partial = !agreement && cell.n < of;
  return (
    <td
      className={good === undefined ? "" : "warm"}
      style={good === undefined ? undefined : { background: shade(good, cell.cases) }}
    >
      <Tip
        text={`${what}, by ${source.evaluator || "the ground truth"}, on ${whole(cell.n)} of ${count(of, "item")}. The range is where the true value lies, with 95% confidence.`}
      >
        <Link className="figures" to="/data" search={{ where }}>
          <span className="answer">{show(cell.value)}</span>
          <span className="small">
            {rangeText(cell, show)}
            {(agreement || partial) && ` · ${partial ? `${whole(cell.n)} of ${whole(of)}` : `n = ${whole(cell.n)}`}`}
          </span>
        </Link>
      </Tip>
    </td>
  );
}
