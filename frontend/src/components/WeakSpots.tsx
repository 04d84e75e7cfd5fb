import { Link } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import { useData } from "../api/queries";
import type { Filter, Scope, WeakSpot } from "../api/types";
import { Badge } from "../ui/Notice";
import { useScopeFilters } from "./ScopePicker";
import { itemsOf } from "./Source";
import "./board.css";

const firstShown = 3;

export const itemsOfSpot = (spot: WeakSpot): Filter[] => [spot.filter, ...itemsOf(spot, spot.agreement)];

/** Where the product, or an evaluator, does worse by more than luck. */
export function WeakSpots({ scope = {} }: { scope?: Scope }): ReactNode {
  const { data: spots = [] } = useData("slices/weak", scope, { keep: true });
  const within = useScopeFilters(scope);
  const [all, setAll] = useState(false);
  if (spots.length === 0) return null;
  return (
    <section className="card" aria-label="Weak spots">
      <header className="row card-head">
        <h2>Weak spots</h2>
        <span className="soft clip grow">
          Each is worse than the other items by more than luck, allowing for how many were looked at.
        </span>
        {spots.length > firstShown && (
          <button type="button" className="button ghost" onClick={() => setAll(!all)}>
            {all ? "Show fewer" : `Show all ${spots.length}`}
          </button>
        )}
      </header>
      {spots.slice(0, all ? undefined : firstShown).map((spot) => (
        <div className="row card-line" key={spot.name + spot.sentence}>
          <Badge tone={spot.agreement ? "warn" : "bad"}>{spot.agreement ? "Evaluator" : "Product"}</Badge>
          <Link className="link answer clip" to="/data" search={{ where: [...within, ...itemsOfSpot(spot)] }}>
            {spot.name}
          </Link>
          <span className="grow">
            {spot.sentence}
            {spot.doubt && !spot.agreement && <span className="doubt"> That evaluator is not trusted.</span>}
          </span>
        </div>
      ))}
    </section>
  );
}
