import { Fragment, type ReactNode } from "react";
import { useAction } from "../api/queries";
import { useAppState, useCatalog } from "../api/state";
import type { Assessment, Criterion, Detail, Evaluator, LabelPick } from "../api/types";
import { decimal, measure, percent } from "../ui/format";
import { Badge } from "../ui/Notice";
import { Answer, ClientMark, CriterionName, Score } from "./Answer";
import { AnswerInput } from "./AnswerInput";
import { Rationale } from "./Rationale";
import { answerText, choicesOf, hasKappa } from "./rubric";

interface ItemAnswersProps {
  criterion: Criterion;
  detail: Detail;
  pick: LabelPick;
}

/** One criterion's labels and scores for an item, and the user's own label to correct. */
export function ItemAnswers({ criterion, detail, pick }: ItemAnswersProps): ReactNode {
  const me = useAppState().preferences.annotator.toLowerCase();
  const evaluators = useCatalog().active.evaluators.filter((e) => e.criterion_id === criterion.id);
  const save = useAction("labels/save");
  const truth = detail.truth[criterion.id];
  const labels = detail.labels.filter(
    (l) => l.criterion_id === criterion.id && l.criterion_version >= criterion.labels_from,
  );
  const own = labels.find((l) => l.annotator.toLowerCase() === me);

  return (
    <section className="stack" aria-label={criterion.name}>
      <h3 className="row">
        <CriterionName criterion={criterion} />
      </h3>
      <dl className="said">
        {hasKappa(criterion) && (
          <>
            <dt className="soft">Ground truth</dt>
            <dd className="row">
              <Answer value={truth?.value} />
              {truth?.unsettled && (
                <Badge tone="warn" title="The annotators are tied, so this answer was drawn by lot.">
                  Unsettled
                </Badge>
              )}
            </dd>
          </>
        )}
        {labels
          .filter((label) => label !== own && (label.value !== null || label.note))
          .map((label) => (
            <Fragment key={label.annotator}>
              <dt className="soft clip" title={[label.annotator, label.batch].filter(Boolean).join(", in ")}>
                {label.decision ? "Decision" : label.annotator}
              </dt>
              <dd>
                {answerText(label.value)}
                {label.note && <p className="soft small">{label.note}</p>}
              </dd>
            </Fragment>
          ))}
        {evaluators.map((evaluator) => (
          <Fragment key={evaluator.id}>
            <dt className="soft clip">{evaluator.sent ? <ClientMark /> : evaluator.name}</dt>
            <dd>
              <Verdict criterion={criterion} evaluator={evaluator} score={detail.scores[evaluator.in_use.id]} />
            </dd>
          </Fragment>
        ))}
        {!criterion.measure && (
          <>
            <dt className="soft">Your label</dt>
            <dd className="stack tight">
              <AnswerInput
                compact
                criterion={criterion}
                value={save.isPending ? save.variables.value : own?.value}
                onAnswer={(value) =>
                  save.mutate({
                    item_id: detail.item.id,
                    criterion_id: criterion.id,
                    value,
                    note: own?.note,
                    pick,
                    reviewing: true,
                  })
                }
              />
              {own?.note && <p className="soft small">{own.note}</p>}
              {own && own.value !== null && (!own.blind || own.pick === "score") && (
                <p className="soft small">Not given blind, so headline figures leave it out.</p>
              )}
            </dd>
          </>
        )}
      </dl>
    </section>
  );
}

interface VerdictProps {
  criterion: Criterion;
  evaluator: Evaluator;
  score?: Assessment;
}

function Verdict({ criterion, evaluator, score }: VerdictProps): ReactNode {
  if (!score) return <span className="soft">Not scored</span>;
  const index = choicesOf(criterion).find((choice) => choice.value === score.value)?.index;
  const probability = index === undefined ? undefined : score.probabilities?.[index];
  const facts = [
    probability !== undefined && `${percent(probability)} sure`,
    evaluator.in_use.code && score.raw !== undefined && score.raw !== score.value && `from ${measure(score.raw)}`,
    score.agreement !== undefined && `agreement ${decimal(score.agreement)}`,
  ];
  return (
    <div className="stack tight">
      {typeof score.value === "string" ? (
        <p>{score.value}</p>
      ) : (
        <div className="row wrap">
          <Score score={score} />
          <span className="soft small figures">{facts.filter(Boolean).join(" · ")}</span>
        </div>
      )}
      <Rationale evaluator={evaluator} score={score} />
    </div>
  );
}
