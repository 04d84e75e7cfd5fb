import type { ReactNode } from "react";
import { is, not } from "../api/filters";
import type { Filter, Result } from "../api/types";
import { count, measure } from "../ui/format";
import { Tip } from "../ui/Tip";
import "./spread.css";

interface Bar {
  name: string;
  items: number;
  filter: Filter;
}

function barsOf({ histogram, scores, version_id: version }: Result): Bar[] {
  const atLeast = (value: number): Filter => ({ field: "score", version, op: "at_least", value });
  return (
    histogram?.map(({ low, high, count }) => ({
      name: `From ${low} to under ${high}`,
      items: count,
      filter: { all: [atLeast(low), not(atLeast(high))] },
    })) ??
    scores.shares.map(({ name, count }) => ({
      name,
      items: count,
      filter: is({ field: "score", version }, name === "Yes"),
    }))
  );
}

/** How a measure's scores are spread. Each bar leads to its items. */
export function Spread({ result, onChoose }: { result: Result; onChoose: (bar: Bar) => void }): ReactNode {
  const bars = barsOf(result);
  const tallest = Math.max(1, ...bars.map(({ items }) => items));
  const [first, last] = [result.histogram?.[0], result.histogram?.at(-1)];
  if (result.scored === 0) return <span />;
  return (
    <figure className={`spread ${first ? "" : "two"}`}>
      <div className="spread-bars">
        {bars.map((bar) => {
          const words = `${bar.name}: ${count(bar.items, "item")}`;
          return (
            <Tip key={bar.name} text={words}>
              <button type="button" aria-label={words} disabled={bar.items === 0} onClick={() => onChoose(bar)}>
                {bar.items > 0 && <span style={{ height: `${(100 * bar.items) / tallest}%` }} />}
              </button>
            </Tip>
          );
        })}
      </div>
      <figcaption className="row soft small figures">
        <span>{first ? measure(first.low) : "No"}</span>
        <span>{last ? measure(last.high) : "Yes"}</span>
      </figcaption>
    </figure>
  );
}
