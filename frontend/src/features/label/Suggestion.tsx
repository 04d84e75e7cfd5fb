import type { ReactNode } from "react";
import type { Score } from "../../api/types";
import { answerText } from "../../components/rubric";
import { Button } from "../../ui/Button";

/** The score under review. */
export function Suggestion({ score, onConfirm }: { score: Score; onConfirm: () => void }): ReactNode {
  return (
    <section className="stack" aria-label="Score under review">
      <div className="row">
        <h2 className="grow">{`The score is: ${answerText(score.value)}`}</h2>
        <Button onClick={onConfirm}>
          Confirm<kbd>Enter</kbd>
        </Button>
      </div>
      {score.rationale && <p className="soft small">{score.rationale}</p>}
      <p className="soft small">
        Or correct it below. Either way your label is not blind, so headline figures leave it out.
      </p>
    </section>
  );
}
