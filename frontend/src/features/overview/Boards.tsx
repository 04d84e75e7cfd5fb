import { Link } from "@tanstack/react-router";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { inSlice } from "../../api/filters";
import { useData } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Scope } from "../../api/types";
import { BoardTable } from "../../components/BoardTable";
import { useScopeFilters } from "../../components/ScopePicker";
import { Tabs } from "../../ui/Field";
import { whole } from "../../ui/format";

import { Waiting } from "../../ui/Page";

const Trends = lazy(() => import("./Trends"));

const figures = [
  [0, "Score"],
  [1, "Agreement"],
] as const;

interface CardProps {
  title: string;
  link: ReactNode;
  children: (agreement: boolean) => ReactNode;
}

function Card({ title, link, children }: CardProps): ReactNode {
  const [agreement, setAgreement] = useState<0 | 1>(0);
  return (
    <section className="card" aria-label={title}>
      <header className="row card-head">
        <h2>{title}</h2>
        <span className="soft clip grow">
          {agreement ? "How far each evaluator agrees with people, as kappa." : "How good the product's outputs are."}
        </span>
        {link}
        <Tabs label="Figure" value={agreement} options={figures} onChange={setAgreement} />
      </header>
      {children(agreement === 1)}
    </section>
  );
}

function Nothing({ agreement }: { agreement: boolean }): ReactNode {
  return (
    <p className="soft card-line">
      {agreement ? "No evaluator has scored these items yet." : "These items have no scores or labels yet."}
    </p>
  );
}

/** Slices by criteria, and both figures across runs, once there are any. */
export function Boards({ scope }: { scope: Scope }): ReactNode {
  const { slices, runs } = useCatalog().active;
  return (
    <>
      {slices.length > 0 && (
        <Card
          title="Slices"
          link={
            <Link className="button ghost" to="/data/slices">
              Edit slices
            </Link>
          }
        >
          {(agreement) => <HeatMap scope={scope} agreement={agreement} />}
        </Card>
      )}
      {runs.length > 1 && !scope.dataset && (
        <Card
          title="Across runs"
          link={
            <Link className="button ghost" to="/runs/compare">
              Compare
            </Link>
          }
        >
          {(agreement) => (
            <Suspense fallback={<Waiting />}>
              <Trends scope={scope} agreement={agreement} empty={<Nothing agreement={agreement} />} />
            </Suspense>
          )}
        </Card>
      )}
    </>
  );
}

function HeatMap({ scope, agreement }: { scope: Scope; agreement: boolean }): ReactNode {
  const { data: board, error } = useData("slices/board", { ...scope, agreement }, { keep: true });
  const within = useScopeFilters(scope);
  if (!board) return <Waiting error={error} />;
  if (board.sources.length === 0) return <Nothing agreement={board.agreement} />;
  return (
    <>
      <BoardTable
        heat
        label="Slices by criteria"
        board={board}
        where={({ slice_id }) => [...within, ...(slice_id ? [inSlice(slice_id)] : [])]}
        head={({ name, items }) => (
          <span className="row">
            <span className="answer clip">{name}</span>
            <span className="soft small figures">{whole(items)}</span>
          </span>
        )}
      />
      <p className="soft small card-line">
        Blue is good and orange is poor. A cell with few cases is paler. Each range is a 95% interval.
      </p>
    </>
  );
}
