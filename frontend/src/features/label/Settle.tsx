import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { Check, CircleCheck, Flag, Gavel, Scale, Split } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { toast } from "sonner";
import type { Output } from "../../api/client";
import { useAction, useData } from "../../api/queries";
import type { Batch, Criterion } from "../../api/types";
import { ItemContent } from "../../components/ItemContent";
import { answerText } from "../../components/rubric";
import { Button } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { count, whole } from "../../ui/format";
import { useKeys } from "../../ui/hooks";
import { Badge, Notice } from "../../ui/Notice";
import { Empty, Page, Waiting } from "../../ui/Page";
import { Question } from "./Question";
import "./batches.css";

type Review = Output<"batches/review">;
type Conflict = Review["conflicts"][number];

/** A batch's conflicts and flags, one at a time, and its commit. */
export function Settle(): ReactNode {
  const { batch: id } = useSearch({ from: "/label/settle" });
  const batch = useData("batches/list", {}).data?.find((b) => b.id === id);
  const { data: review, error } = useData("batches/review", { id });
  const [index, setIndex] = useState(0);
  const [committing, setCommitting] = useState(false);
  const { conflicts = [], unclear = [], criteria = [] } = review ?? {};
  // Annotators may still be at work, so each entry keeps the place where it first showed.
  const places = useRef(new Map<string, { conflict?: Conflict; flag?: Review["unclear"][number] }>()).current;
  for (const [key, { flag, conflict }] of places)
    places.set(key, { flag, conflict: conflict && { ...conflict, labels: [] } });
  for (const conflict of conflicts) places.set(`${conflict.item_id} ${conflict.criterion_id}`, { conflict });
  for (const flag of unclear) places.set(`${flag.item_id} by ${flag.annotator}`, { flag });
  const total = places.size;
  const go = (to: number): void => setIndex(Math.max(0, Math.min(to, total - 1)));
  useKeys({ arrowleft: () => go(index - 1), arrowright: () => go(index + 1), enter: () => go(index + 1) });
  const { conflict, flag } = [...places.values()][index] ?? {};
  const itemID = (conflict ?? flag)?.item_id ?? 0;
  const { data: task } = useData("labels/task", { id: itemID }, { enabled: itemID > 0 });
  if (!batch || !review) return <Waiting error={error} />;
  const criterion = criteria.find((c) => c.id === conflict?.criterion_id);
  const decided = conflicts.filter(({ decision }) => decision).length;

  return (
    <Page
      title={batch.name}
      tools={
        <>
          <span className="soft grow clip" role="status">
            {`${count(conflicts.length, "conflict")} · ${count(review.undecided, "open tie")} · ${whole(decided)} decided · ${whole(unclear.length)} unclear`}
          </span>
          <Link className="button ghost" to="/label/annotators" search={{ batch: id, criterion: batch.criteria[0] }}>
            <Scale />
            Agreement
          </Link>
          {!batch.committed && (
            <Button look="primary" icon={Check} onClick={() => setCommitting(true)}>
              Commit…
            </Button>
          )}
        </>
      }
    >
      {total === 0 ? (
        <Empty icon={CircleCheck} title="No conflicts">
          {review.labels + review.golden > 0
            ? "Wherever two annotators answered the same item, they agree."
            : "No one has answered yet."}
        </Empty>
      ) : (
        <div className="panes">
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div className="scroll grow" tabIndex={0}>
            {task && <ItemContent item={task.item} raw={false} />}
          </div>
          <div className="item-answers scroll" key={`${itemID} ${conflict?.criterion_id}`}>
            {conflict && criterion && (
              <Dispute batch={batch} conflict={conflict} criterion={criterion} onDone={() => go(index + 1)} />
            )}
            {flag && (
              <section className="stack">
                <h2 className="row">
                  <Flag />
                  {`${flag.annotator} found the question unclear here`}
                </h2>
                <p className="soft">{flag.notes.join("\n") || "They left no note."}</p>
              </section>
            )}
          </div>
        </div>
      )}
      {total > 0 && (
        <footer className="label-keys row">
          <Button look="ghost" disabled={index === 0} onClick={() => go(index - 1)}>
            <kbd>←</kbd>Back
          </Button>
          <Button look="ghost" disabled={index + 1 >= total} onClick={() => go(index + 1)}>
            <kbd>→</kbd>Next
          </Button>
          <span className="grow" />
          <span className="figures answer">{`${whole(index + 1)} of ${whole(total)}`}</span>
        </footer>
      )}
      {committing && <CommitDialog batch={batch} review={review} onClose={() => setCommitting(false)} />}
    </Page>
  );
}

interface DisputeProps {
  batch: Batch;
  conflict: Conflict;
  criterion: Criterion;
  onDone: () => void;
}

function Dispute({ batch, conflict, criterion, onDone }: DisputeProps): ReactNode {
  const { item_id, criterion_id, labels, decision, tie, outcome } = conflict;
  const decide = useAction("batches/decide");
  // A note may be written before there is a decision to store it with.
  const [note, setNote] = useState(decision?.note ?? "");
  const { value = null } = decide.isPending ? decide.variables : (decision ?? {});
  const save = (said: { value: unknown; note: string }): void => {
    setNote(said.note);
    decide.mutate({ batch_id: batch.id, item_id, criterion_id, ...said });
  };
  if (labels.length === 0) return <p className="empty soft">They no longer differ on this one.</p>;
  const golden = criterion_id === 0;
  const fate = golden ? "the latest is taken" : tie ? "it is drawn by lot" : `the answer is ${answerText(outcome)}`;
  return (
    <>
      <section className="stack" aria-label="Answers">
        <div className="row">
          {decision ? (
            <Badge tone="good" icon={Gavel}>
              Decided
            </Badge>
          ) : (
            <Badge tone={tie ? "warn" : "plain"} icon={Split}>
              {tie ? "Tie" : "They differ"}
            </Badge>
          )}
          <span className="soft small">
            {decision ? `The answer is ${golden ? "yours" : answerText(outcome)}.` : `Without a decision, ${fate}.`}
          </span>
        </div>
        <div className={golden ? "stack" : "opinions"}>
          {labels.map((label) => (
            <div className="card stack tight" key={`${label.annotator} ${label.item_id}`}>
              <span className="soft small clip">{label.annotator}</span>
              <span className={golden ? "" : "answer"} dir="auto">
                {answerText(label.value)}
              </span>
              {label.note && (
                <p className="small" dir="auto">
                  {label.note}
                </p>
              )}
              {golden && !batch.committed && (
                <button type="button" className="link small" onClick={() => save({ value: label.value, note })}>
                  Use this one
                </button>
              )}
            </div>
          ))}
        </div>
      </section>
      {!batch.committed && (
        <Question
          inHand
          criterion={criterion}
          said={{ value, note }}
          onTake={() => {}}
          onChange={save}
          onDone={onDone}
        />
      )}
    </>
  );
}

function CommitDialog({ batch, review, onClose }: { batch: Batch; review: Review; onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const commit = useAction("batches/commit", { showsError: true });
  const waiting = batch.members.filter(({ done, assigned }) => done < assigned).map(({ annotator }) => annotator);
  const committed = (): void => {
    toast.success(`“${batch.name}” is now ground truth`);
    navigate({ to: "/label/batches" });
  };
  return (
    <FormDialog
      title={`Commit “${batch.name}”`}
      submit="Commit"
      action={commit}
      footnote="You can undo it."
      onSubmit={() => commit.mutate({ id: batch.id }, { onSuccess: committed })}
      onClose={onClose}
    >
      <p>
        {`This adds ${count(review.labels, "label")} to the ground truth, and closes the batch.`}
        {review.golden > 0 && ` Golden responses become the reference for ${count(review.golden, "case")}.`}
      </p>
      {waiting.length > 0 && <Notice tone="warn">{`Not finished yet: ${waiting.join(", ")}.`}</Notice>}
      {review.undecided > 0 && (
        <Notice tone="warn">{`Still open: ${count(review.undecided, "tie")}. A tied label is drawn by lot, and marked unsettled.`}</Notice>
      )}
    </FormDialog>
  );
}
