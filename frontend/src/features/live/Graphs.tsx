import { Link, useNavigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { is } from "../../api/filters";
import { useTimed } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Graph, LiveStatus, LiveTrust, Series } from "../../api/types";
import { ClientMark } from "../../components/Answer";
import { rangeText, SourceName } from "../../components/Source";
import { count, whole } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Waiting } from "../../ui/Page";
import { Tip } from "../../ui/Tip";
import { Chart, lookOf, unitFormats } from "./Chart";
import { LivePage } from "./LivePage";
import { NoTraffic } from "./NoTraffic";
import { useView, type View, ViewConditions, ViewTools } from "./view";

export function Graphs(): ReactNode {
  const view = useView("/live");
  return (
    <LivePage search={view} tools={<ViewTools view={view} />}>
      {(status) => (
        <>
          <ViewConditions view={view} />
          <Grid status={status} view={view} />
        </>
      )}
    </LivePage>
  );
}

function Grid({ status, view }: { status: LiveStatus; view: View }): ReactNode {
  const { data, error } = useTimed("live/graphs", { span: view.span, filter: { all: view.where } }, 3);
  const { data: trusts = [] } = useTimed("live/trust", {}, 60);
  const navigate = useNavigate();
  if (!data || error) return <Waiting error={error} />;
  if (data.graphs.length === 0) return <NoTraffic status={status} view={view} />;
  const card = (graph: Graph): ReactNode => (
    <section className="card graph stack tight" key={`${graph.criterion_id} ${graph.title}`} aria-label={graph.title}>
      <h2 className="clip">{graph.title}</h2>
      {graph.series.map((series, at) => (
        <Key key={series.name} graph={graph} series={series} at={at} view={view} trusts={trusts} />
      ))}
      <Chart
        graph={graph}
        edges={data.edges}
        onOpen={(period) => navigate({ to: "/live/sessions", search: { span: view.span, where: view.where, period } })}
      />
    </section>
  );
  const quality = data.graphs.filter((graph) => graph.criterion_id);
  return (
    <div className="scroll grow">
      <div className="graph-page stack">
        {quality.length > 0 ? (
          <div className="graphs">{quality.map(card)}</div>
        ) : (
          <Notice>
            None of this traffic has a score yet.{" "}
            <Link className="link" to="/live/sampling">
              Choose what your evaluators sample.
            </Link>
          </Notice>
        )}
        <div className="graphs own">{data.graphs.filter((graph) => !graph.criterion_id).map(card)}</div>
        <p className="soft small">
          Shading is the 95% interval, and a gap is a time with nothing to count. Point at a graph for its figures, and
          click to see those sessions.
        </p>
      </div>
    </div>
  );
}

interface KeyProps {
  graph: Graph;
  series: Series;
  at: number;
  view: View;
  trusts: LiveTrust[];
}

/** A line's name, and its figure for the whole period. */
function Key({ graph, series, at, view, trusts }: KeyProps): ReactNode {
  const evaluator = useCatalog().evaluators.find(({ id }) => id === series.evaluator_id);
  const trust = trusts.find((t) => t.evaluator_id === evaluator?.id)?.trust;
  const doubted = trust?.status === "unchecked" || trust?.status === "not_yet";
  const { n, errors, value } = series.whole;
  const show = unitFormats[graph.unit];
  const range = rangeText(series.whole, show);
  const { color, sign } = lookOf(series, at);
  const basis = evaluator && evaluator.kind !== "client" ? "a random sample of " : "";
  const meaning = `Over the whole period, on ${basis}${count(n, "record")}.${range && ` Its true value is very probably from ${range}.`}`;
  const where = series.step ? [...view.where, is({ field: "step" }, series.step)] : view.where;
  return (
    <div className="row small">
      <span style={{ color }} aria-hidden>
        {sign}
      </span>
      {evaluator?.sent ? (
        <ClientMark />
      ) : (
        <SourceName source={{ evaluator: series.name, doubt: doubted ? `${trust.headline}. ${trust.reason}` : "" }} />
      )}
      <Tip text={meaning}>
        <Link className="graph-figure quiet-link figures" to="/live/sessions" search={{ span: view.span, where }}>
          {errors > 0 && <span className="soft">{`${count(errors, "error")} · `}</span>}
          {graph.unit !== "count" && <span className="soft">{`n = ${whole(n)} · `}</span>}
          <strong>{value === null ? "–" : show(value)}</strong>
        </Link>
      </Tip>
    </div>
  );
}
