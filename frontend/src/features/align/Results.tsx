import { Link } from "@tanstack/react-router";
import { Play, Tag } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useData } from "../../api/queries";
import { useLiveJob } from "../../api/state";
import type { Criterion, Evaluator, Result } from "../../api/types";
import { Kappa, KappaBar, kappaText, Reading } from "../../components/Kappa";
import { hasKappa } from "../../components/rubric";
import { decimal, percent, whole } from "../../ui/format";
import { Empty, Waiting } from "../../ui/Page";
import { Tip } from "../../ui/Tip";
import { type Cell, Confusion } from "./Confusion";
import { MeasureTop } from "./MeasureTop";
import { TrustBar } from "./TrustBar";
import type { Draft } from "./useDraft";
import { Verdicts } from "./Verdicts";
import { Yardsticks } from "./Yardsticks";
import "./results.css";

interface ResultsProps {
  criterion: Criterion;
  evaluator: Evaluator;
  /** A judge's, which its disagreements can teach. */
  draft?: Draft;
}

export function Results({ criterion, evaluator, draft }: ResultsProps): ReactNode {
  const version = evaluator.in_use.id;
  const { data: result, error } = useData("agreement", { version_id: version });
  const job = useLiveJob(`version:${version}`);
  const [cell, setCell] = useState<Cell>();
  if (!result) return <Waiting error={error} />;
  if (result.scored + result.abstained + result.failed + result.stale === 0) {
    return (
      <Empty icon={Play} title={job ? "Waiting for the first verdicts" : "This version has not been run"}>
        {job
          ? evaluator.in_use.code
            ? "The code is starting."
            : "The model may take a moment to load. Labelled items go first, so agreement shows early."
          : !hasKappa(criterion)
            ? "Run it to see its scores."
            : "Run it to see how far it agrees with your labels, and where it does not."}
      </Empty>
    );
  }
  // A tuned version's headline is on the test split, whose items stay hidden. Its matrix is of the others.
  const working = result.working;
  return (
    <section className="results" aria-label="Results">
      {hasKappa(criterion) && <TrustBar criterion={criterion} evaluator={evaluator} result={result} />}
      {hasKappa(criterion) && (
        <div className="results-top">
          <Headline result={result} criterion={criterion} />
          {(working ?? result).n > 0 && (
            <Confusion
              criterion={criterion}
              evaluator={evaluator}
              agreement={working ?? result}
              caption={working && `Train and valid splits: kappa ${kappaText(working)}`}
              chosen={cell}
              onChoose={setCell}
            />
          )}
        </div>
      )}
      {(criterion.measure || criterion.type === "number") && (
        <MeasureTop criterion={criterion} result={result} onChoose={setCell} />
      )}
      <Verdicts
        criterion={criterion}
        evaluator={evaluator}
        result={result}
        cell={cell}
        draft={draft}
        onCell={setCell}
      />
    </section>
  );
}

function Headline({ result, criterion }: { result: Result; criterion: Criterion }): ReactNode {
  const { all_labels: all, reading } = result;
  const [table] = criterion.type === "yes_no" ? result.tables : [];
  const rates: [string, string | undefined, string][] = [
    [
      "Coverage",
      result.abstained > 0 ? rate(result.coverage) : undefined,
      "How many of the items it answers, and does not abstain on.",
    ],
    [
      result.abstained > 0 ? "Accuracy" : "Same answer",
      percent(result.match),
      "How often the score is exactly the ground truth. Luck alone makes this high when one answer is common.",
    ],
    [
      "Right on yes",
      rate(table?.true_positive_rate),
      "Of the items that people answered yes, how many the evaluator did too: the true-positive rate.",
    ],
    [
      "Right on no",
      rate(table?.true_negative_rate),
      "Of the items that people answered no, how many the evaluator did too: the true-negative rate.",
    ],
    [
      "Item agreement",
      table ? undefined : decimal(result.mean_item_agreement),
      "The average over items, each from 1 for the same answer to −1 for the opposite one.",
    ],
  ];
  return (
    <div className="stack headline">
      <div className="row wrap">
        <Kappa result={result} large />
        <span className="grow" />
        <Reading reading={reading} />
      </div>
      <KappaBar estimate={result} captions />
      {result.n > 0 ? (
        <dl className="rates">
          {rates.map(
            ([name, figure, meaning]) =>
              figure && (
                <Tip key={name} text={meaning}>
                  <div>
                    <dt className="soft small">{name}</dt>
                    <dd className="answer figures">{figure}</dd>
                  </div>
                </Tip>
              ),
          )}
        </dl>
      ) : (
        <div className="row">
          <Link className="button" to="/label" search={{ criteria: [criterion.id] }}>
            <Tag />
            Label items
          </Link>
        </div>
      )}
      <Yardsticks criterion={criterion} result={result} />
      {(all.kappa !== result.kappa || result.caveats.length > 0) && (
        <p className="soft small">
          {result.caveats.join(" ")}
          {(all.kappa !== result.kappa || all.n !== result.n) &&
            ` With all labels, kappa is ${kappaText(all)}, n = ${whole(all.n)}.`}
        </p>
      )}
    </div>
  );
}

function rate(share: number | null | undefined): string | undefined {
  return typeof share === "number" ? percent(share) : undefined;
}
