import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { TriangleAlert, Users } from "lucide-react";
import type { ReactNode } from "react";
import type { Output } from "../../api/client";
import { exists } from "../../api/filters";
import { useData } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Criterion, Filter } from "../../api/types";
import { NoCriteria } from "../../components/commands";
import { Figure, intervalText, KappaBar, kappaMeaning, kappaText } from "../../components/Kappa";
import { hasKappa } from "../../components/rubric";
import { Select } from "../../ui/Field";
import { count, decimal, whole } from "../../ui/format";
import { Badge } from "../../ui/Notice";
import { Column, Empty, Page, Waiting } from "../../ui/Page";
import { Tip } from "../../ui/Tip";
import { LabelTabs } from "./LabelTabs";
import "./batches.css";

type Measured = Output<"annotators/team">;
type Rater = Measured["raters"][number];

/** How well annotators agree with each other, and evaluators with them. */
export function Team(): ReactNode {
  const criteria = useCatalog().active.criteria.filter(hasKappa);
  const navigate = useNavigate();
  const search = useSearch({ from: "/label/annotators" });
  const criterion = criteria.find(({ id }) => id === search.criterion) ?? criteria[0];
  const batches = (useData("batches/list", {}).data ?? []).filter(
    (b) => criterion && b.criteria.includes(criterion.id),
  );
  const batch = batches.find(({ id }) => id === search.batch)?.id;
  const { data, error } = useData(
    "annotators/team",
    { criterion_id: criterion?.id ?? 0, batch_id: batch },
    { enabled: criterion !== undefined },
  );
  const go = (change: typeof search): unknown =>
    navigate({ to: "/label/annotators", search: { ...search, ...change }, replace: true });
  return (
    <Page
      title="Label"
      tools={
        <>
          <LabelTabs />
          {criterion && (
            <Tip text={criterion.question}>
              <Select
                aria-label="Criterion"
                value={criterion.id}
                options={criteria.map(({ id, name }) => [id, name])}
                onChange={(criterion) => go({ criterion })}
              />
            </Tip>
          )}
          {batches.length > 0 && (
            <Select
              aria-label="Labels to compare"
              value={batch ?? 0}
              options={[[0, "All blind labels"], ...batches.map(({ id, name }) => [id, name] as const)]}
              onChange={(batch) => go({ batch })}
            />
          )}
        </>
      }
    >
      {!criterion ? (
        <NoCriteria />
      ) : !data ? (
        <Waiting error={error} />
      ) : data.pairs.length === 0 ? (
        <Empty
          icon={Users}
          title="No item has two answers yet"
          actions={
            <Link className="button primary" to="/label/batches">
              Go to the batches
            </Link>
          }
        >
          Give a batch some overlap to see how well people agree. That is about as far as any evaluator can get.
        </Empty>
      ) : (
        <Column>
          <Alpha alpha={data.alpha} />
          <Raters raters={data.raters.filter(({ kind }) => kind !== "truth")} />
          <Pairs team={data} criterion={criterion} linked={!batch} />
        </Column>
      )}
    </Page>
  );
}

function Alpha({ alpha: { alpha, low, high, n, metric, undefined: why } }: { alpha: Measured["alpha"] }): ReactNode {
  return (
    <section className="card team stack tight" aria-label="All annotators">
      <h2>All annotators together</h2>
      {alpha === null ? (
        <p className="soft">{why}</p>
      ) : (
        <div className="kappa large">
          <span>
            <span className="soft small">Krippendorff's alpha </span>
            <strong data-kappa={alpha}>{decimal(alpha)}</strong>
            <span className="soft"> {intervalText({ kappa: alpha, low, high })}</span>
          </span>
          <span className="soft small">
            {`On ${count(n, "item")} with two or more answers (${metric}). Like kappa, it is 1 for perfect agreement and 0 for guessing.`}
          </span>
        </div>
      )}
    </section>
  );
}

function Raters({ raters }: { raters: Rater[] }): ReactNode {
  return (
    <section className="card team stack tight" aria-label="Each with the annotators">
      <h2>Each with the other annotators</h2>
      <table className="sheet-table">
        <tbody>
          {raters.map((rater) => (
            <tr key={rater.kind + rater.name}>
              <td>
                <span className="answer">{rater.name}</span> {rater.kind === "evaluator" && <Badge>Evaluator</Badge>}
              </td>
              <td>
                <KappaBar estimate={rater} />
              </td>
              <td className="figure">
                {rater.n > 0 ? `${kappaText(rater)}, ${count(rater.n, "pair")}` : "No shared items"}
              </td>
              <td className="figure">
                {rater.apart && (
                  <Badge
                    tone="warn"
                    icon={TriangleAlert}
                    title="They agree with the others clearly less than those do with each other. They may read the question differently."
                  >
                    Stands apart
                  </Badge>
                )}
                {rater.disputed && (
                  <Badge title="They saw mostly items on which the others differ, which lowers their figures.">
                    Saw disputed items
                  </Badge>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Pairs({
  team: { raters, pairs },
  criterion,
  linked,
}: {
  team: Measured;
  criterion: Criterion;
  linked: boolean;
}): ReactNode {
  const { evaluators } = useCatalog();
  const answeredBy = (rater?: Rater): Filter => {
    const version = evaluators.find((e) => e.criterion_id === criterion.id && e.name === rater?.name)?.in_use.id;
    if (rater?.kind === "evaluator") return exists({ field: "score", version });
    return exists(
      rater?.kind === "truth"
        ? { field: "truth", criterion: criterion.id }
        : { field: "label", criterion: criterion.id, name: rater?.name },
    );
  };
  return (
    <section className="card team stack tight" aria-label="Each pair">
      <h2>Each pair</h2>
      <table className="sheet-table">
        <tbody>
          {pairs.map((pair) => {
            const figure = `${kappaText(pair)}, n = ${whole(pair.n)}`;
            return (
              <tr key={`${pair.from} ${pair.to}`}>
                <td>
                  <span className="answer">{pair.a}</span> <span className="soft">and</span>{" "}
                  <span className="answer">{pair.b}</span>
                </td>
                <td>
                  <KappaBar estimate={pair} />
                </td>
                <td className="figure">
                  {linked ? (
                    <Figure
                      meaning={`${pair.kappa?.toFixed(6) ?? pair.undefined} ${kappaMeaning}`}
                      where={[answeredBy(raters[pair.from]), answeredBy(raters[pair.to])]}
                    >
                      {figure}
                    </Figure>
                  ) : (
                    figure
                  )}
                </td>
                <td />
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
