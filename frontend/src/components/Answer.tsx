import { Check, CircleAlert, History, Send, X } from "lucide-react";
import type { ReactNode } from "react";
import { useCatalog } from "../api/state";
import type { Assessment, Criterion, Value } from "../api/types";
import { decimal, measure } from "../ui/format";
import { Badge } from "../ui/Notice";
import { Tip } from "../ui/Tip";
import { answerText } from "./rubric";

/** A criterion's name, with its question as a tooltip. */
export function CriterionName({ criterion }: { criterion: Criterion }): ReactNode {
  return (
    <Tip text={criterion.question}>
      <span className="clip">{criterion.name}</span>
    </Tip>
  );
}

/** Names the slice of a criterion that does not apply to all items. */
export function AppliesTo({ criterion }: { criterion: Criterion }): ReactNode {
  const slice = useCatalog().slices.find(({ id }) => id === criterion.slice_id);
  return slice && <Badge>{`Only ${slice.name}`}</Badge>;
}

/** Marks a score that the user's own code worked out and sent. */
export const ClientMark = (): ReactNode => (
  <Badge icon={Send} title="Your own code worked it out, and sent it.">
    Client score
  </Badge>
);

export function Answer({ value }: { value: Value }): ReactNode {
  if (value === null || value === undefined) return <span className="soft">–</span>;
  if (typeof value === "string") return <span className="clip">{value}</span>;
  return <span className="clip answer">{typeof value === "number" ? measure(value) : answerText(value)}</span>;
}

/** A score, marked by shape as well as colour where it agrees or disagrees with the ground truth. */
export function Score({ score }: { score?: Assessment }): ReactNode {
  if (!score) return <Answer value={null} />;
  const text = score.abstained ? "Abstained" : answerText(score.value);
  if (score.error) {
    return (
      <Badge tone="warn" icon={CircleAlert} title={score.error}>
        Error
      </Badge>
    );
  }
  if (score.stale) {
    return (
      <Badge icon={History} title="Stale: something that the evaluator read has changed since.">
        {text}
      </Badge>
    );
  }
  if (score.abstained) return <span className="soft clip">{text}</span>;
  if (score.agreement === undefined) return <Answer value={score.value} />;
  const agrees = score.agreement === 1;
  const title = `${agrees ? "Agrees" : "Disagrees"} with the ground truth (agreement ${decimal(score.agreement)})`;
  return (
    <Badge tone={agrees ? "good" : "bad"} icon={agrees ? Check : X} title={title}>
      {text}
    </Badge>
  );
}
