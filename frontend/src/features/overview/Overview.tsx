import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { ChevronRight, Plus, Tag, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { exists, labelled } from "../../api/filters";
import { useData } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Criterion, Result, Scope, Standing } from "../../api/types";
import { Annotators } from "../../components/Annotators";
import { AppliesTo, CriterionName } from "../../components/Answer";
import { NoCriteria, NoItems } from "../../components/commands";
import { Figure, Kappa, KappaBar, kappaText } from "../../components/Kappa";
import { Quality } from "../../components/Quality";
import { hasKappa } from "../../components/rubric";
import { ScopePicker, useScopeFilters } from "../../components/ScopePicker";
import { Spread } from "../../components/Spread";
import { TrustBadge } from "../../components/Trust";
import { WeakSpots } from "../../components/WeakSpots";
import { count, whole } from "../../ui/format";
import { Badge, Notice } from "../../ui/Notice";
import { Column, Page, Waiting } from "../../ui/Page";
import { Tip } from "../../ui/Tip";
import { Boards } from "./Boards";
import { NextStep } from "./NextStep";
import { RunAll } from "./RunAll";
import "./overview.css";

export function Overview(): ReactNode {
  const { about, inventory, active } = useCatalog();
  const scope: Scope = useSearch({ from: "/" });
  const navigate = useNavigate();
  const setScope = (search: Scope): unknown => navigate({ to: "/", search, replace: true });
  const { data: standings, error } = useData("overview", scope, { keep: true });
  if (inventory.items === 0 || active.criteria.length === 0) {
    return <Page title="Overview">{inventory.items === 0 ? <NoItems /> : <NoCriteria />}</Page>;
  }
  return (
    <Page
      title="Overview"
      tools={
        <>
          <Link to="/data" className="soft quiet-link">
            {count(inventory.items, "item")}
          </Link>
          <span className="grow" />
          <ScopePicker scope={scope} onChange={setScope} />
          <RunAll />
        </>
      }
    >
      {standings ? (
        <Column>
          {!scope.dataset && !scope.split && !scope.slice && <NextStep standings={standings} />}
          <Boards scope={scope} />
          {standings.map((standing) => (
            <CriterionCard key={standing.criterion.id} standing={standing} scope={scope} />
          ))}
          <WeakSpots scope={scope} />
          {about && <Notice>{about}</Notice>}
        </Column>
      ) : (
        <Waiting error={error} />
      )}
    </Page>
  );
}

function CriterionCard({ standing, scope }: { standing: Standing; scope: Scope }): ReactNode {
  const { criterion, results } = standing;
  const where = [...useScopeFilters(scope), labelled(criterion.id)];
  return (
    <section className="card standing" aria-label={criterion.name}>
      <header className="row">
        <h2 className="row">
          <CriterionName criterion={criterion} />
        </h2>
        <AppliesTo criterion={criterion} />
        <span className="soft clip grow">{criterion.question}</span>
        {criterion.measure ? (
          <Badge>Measure</Badge>
        ) : (
          <Link className="button ghost" to="/label" search={{ criteria: [criterion.id] }}>
            <Tag />
            Label
          </Link>
        )}
        {results.length === 0 && criterion.type !== "number" && (
          <Link className="button ghost" to="/align" search={{ criterion: criterion.id }}>
            <Plus />
            Add a judge
          </Link>
        )}
      </header>
      {!criterion.measure && (
        <div className="standing-row">
          <div className="source">
            <span className="answer">Ground truth</span>
            <span className="soft small">
              <Figure meaning="The items that someone has labelled." where={where}>
                {whole(standing.labelled)} labelled
              </Figure>
              {standing.unsettled > 0 && (
                <Figure
                  meaning="Items on which the annotators are tied. Their answer is drawn by lot."
                  where={[...where, exists({ field: "unsettled", criterion: criterion.id })]}
                >
                  {` · ${whole(standing.unsettled)} unsettled`}
                </Figure>
              )}
            </span>
          </div>
          <Quality criterion={criterion} summary={standing.truth} where={where} />
          {hasKappa(criterion) && <Annotators criterion={criterion} />}
        </div>
      )}
      {results.map((result) => (
        <EvaluatorRow key={result.evaluator_id} criterion={criterion} result={result} scope={scope} />
      ))}
    </section>
  );
}

function EvaluatorRow({ criterion, result, scope }: { criterion: Criterion; result: Result; scope: Scope }): ReactNode {
  const within = useScopeFilters(scope);
  const where = [...within, exists({ field: "score", version: result.version_id })];
  const search = { criterion: criterion.id, evaluator: result.evaluator_id };
  const all = result.all_labels;
  const navigate = useNavigate();
  return (
    <div className="standing-row">
      <div className="source">
        <Link className="answer clip quiet-link" to="/align" search={search}>
          {result.evaluator}
          {result.version > 1 && <span className="soft"> v{result.version}</span>}
        </Link>
        <span className="soft small">
          <Figure meaning="The items that this evaluator has answered." where={where}>
            {whole(result.scored)} scored
          </Figure>
          {result.abstained > 0 && ` · ${whole(result.abstained)} abstained`}
          {result.failed > 0 && ` · ${whole(result.failed)} failed`}
        </span>
      </div>
      <Quality
        criterion={criterion}
        summary={result.scores}
        corrected={result.corrected}
        coverage={result.coverage}
        where={where}
      />
      {hasKappa(criterion) && result.scored + result.abstained + result.failed > 0 ? (
        <>
          <div>
            <Kappa result={result} within={within} />
            {all.kappa !== result.kappa && (
              <p className="soft small">{`All labels: ${kappaText(all)}, n = ${whole(all.n)}`}</p>
            )}
          </div>
          <div className="stack tight">
            <div className="row">
              <TrustBadge trust={result.trust} />
              {result.caveats.length > 0 && (
                <Tip text={result.caveats.join(" ")}>
                  <TriangleAlert
                    className="soft"
                    role="img"
                    aria-hidden={false}
                    aria-label={result.caveats.join(" ")}
                  />
                </Tip>
              )}
            </div>
            <KappaBar estimate={result} />
          </div>
        </>
      ) : (criterion.measure || criterion.type === "number") && result.scored > 0 ? (
        <Spread
          result={result}
          onChoose={({ filter }) =>
            navigate({ to: "/data", search: { where: [...within, ...(filter.all ?? [filter])] } })
          }
        />
      ) : (
        <span className="soft standing-note">
          {result.trust.status === "validated" ? (
            <TrustBadge trust={result.trust} />
          ) : criterion.type !== "text" ? (
            "Not run yet."
          ) : (
            "Answers of this type have no kappa."
          )}
        </span>
      )}
      <Link className="button ghost icon" to="/align" search={search} aria-label={`Open ${result.evaluator}`}>
        <ChevronRight />
      </Link>
    </div>
  );
}
