import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { exists, oneOf } from "../../api/filters";
import { useAction } from "../../api/queries";
import type { Criterion, Detail, Evaluator } from "../../api/types";
import { CollectDialog } from "../../components/CollectDialog";
import { hasKappa } from "../../components/rubric";
import { Button } from "../../ui/Button";
import { useKeys } from "../../ui/hooks";
import { SavedText } from "../../ui/SavedText";
import type { Draft } from "./useDraft";

interface TeachProps {
  criterion: Criterion;
  evaluator: Evaluator;
  detail: Detail;
  draft?: Draft;
}

/** What can be done about a verdict, with one key each. */
export function Teach({ criterion, evaluator, detail, draft }: TeachProps): ReactNode {
  const { id, source_id: _, target: _target, synthetic: _synthetic, split, case: key, ...content } = detail.item;
  const score = detail.scores[evaluator.in_use.id];
  const truth = detail.truth[criterion.id]?.value ?? null;
  const save = useAction("labels/save");
  const [writing, setWriting] = useState(false);
  const [place, setPlace] = useState<number>();
  const { examples = [], notes = [] } = draft?.judge ?? {};
  const teachable = split === "test" ? undefined : draft;
  const others = examples.filter((example) => example.case !== key || example.content.output !== content.output);
  const shown = others.length < examples.length;

  const concede =
    score?.agreement !== undefined && score.agreement < 1
      ? () =>
          save.mutate({ item_id: id, criterion_id: criterion.id, value: score.value, pick: "score", reviewing: true })
      : undefined;
  const toggleExample =
    teachable && truth !== null
      ? () => teachable.edit({ examples: shown ? others : [...examples, { case: key, content, value: truth }] })
      : undefined;
  const write = teachable && (() => setWriting(true));
  const keepNote = (text: string): void => {
    const at = place ?? notes.length;
    teachable?.edit({ notes: notes.toSpliced(at, 1, ...(text.trim() ? [{ text, cases: [key] }] : [])) });
    setPlace(text.trim() ? at : undefined);
  };
  const [collecting, setCollecting] = useState(false);
  const doubt = useAction("batches/second-opinion");
  const askOthers =
    !score || score.error || score.stale
      ? undefined
      : (): void =>
          doubt.mutate(
            { criterion_id: criterion.id, item_id: id },
            { onSuccess: (batch) => (batch ? toast.success(`Added to the batch “${batch}”`) : setCollecting(true)) },
          );
  useKeys(collecting ? {} : { s: askOthers, r: concede, e: toggleExample, n: write }, "dialog");
  if (!hasKappa(criterion)) return null;

  const note = place === undefined ? "" : (notes[place]?.text ?? "");
  return (
    <section className="stack teach" aria-label="Teach">
      <div className="teach-keys">
        <Button disabled={!concede} onClick={concede}>
          <kbd>R</kbd>Score is right
        </Button>
        <Button disabled={!askOthers} onClick={askOthers}>
          <kbd>S</kbd>Second opinion
        </Button>
        {draft && (
          <>
            <Button disabled={!toggleExample} aria-pressed={shown} onClick={toggleExample}>
              <kbd>E</kbd>
              {shown ? "Is an example" : "Add as example"}
            </Button>
            <Button disabled={!write} onClick={write}>
              <kbd>N</kbd>Note for the judge
            </Button>
          </>
        )}
      </div>
      {collecting && (
        <CollectDialog
          name={`Second opinions on ${criterion.name}`}
          criterion={criterion.id}
          chosen={{ all: [oneOf([id]), exists({ field: "score", version: evaluator.in_use.id })] }}
          stay
          onClose={() => setCollecting(false)}
        />
      )}
      {writing && (
        <SavedText
          autoFocus
          aria-label="Note for the judge"
          placeholder="A rule that the judge should follow, for items like this one"
          saved={note}
          onSave={keepNote}
          onDone={() => document.querySelector<HTMLElement>("[role=dialog]")?.focus()}
        />
      )}
      {draft && !teachable && <p className="soft small">A judge may not learn from the test split.</p>}
      {draft?.edited && (shown || note) && (
        <p className="soft small" role="status">
          Added to your edit, under Teaching. Save it to see what changes.
        </p>
      )}
    </section>
  );
}
