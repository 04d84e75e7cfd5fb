import { EyeOff, MessageSquareText, RotateCw, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { abstained, disagrees, exists, failed, inSplit, not } from "../../api/filters";
import { useAction, useData } from "../../api/queries";
import { useLiveJob } from "../../api/state";
import type { Criterion, Evaluator, Filter, Result, Version } from "../../api/types";
import { ItemSheet, type Opened } from "../../components/ItemSheet";
import { hasKappa } from "../../components/rubric";
import { Button } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { Tabs } from "../../ui/Field";
import { count, whole } from "../../ui/format";
import type { Cell } from "./Confusion";
import { Patterns } from "./Patterns";
import { Teach } from "./Teach";
import type { Draft } from "./useDraft";
import { VerdictList } from "./VerdictList";

type View = "disagreements" | "patterns" | "all" | "abstained" | "errors";

interface VerdictsProps {
  criterion: Criterion;
  evaluator: Evaluator;
  result: Result;
  cell?: Cell;
  draft?: Draft;
  onCell: (cell?: Cell) => void;
}

/** Whether a version's fit weighs several signals, in which case it gives its own reasons. */
const weighs = ({ fit }: Version): boolean => Boolean(fit?.heads.some(({ terms }) => terms.length > 1));

/** The items behind the figures, the worst disagreement first. */
export function Verdicts({ criterion, evaluator, result, cell, draft, onCell }: VerdictsProps): ReactNode {
  const version = evaluator.in_use.id;
  const measurable = hasKappa(criterion);
  const [chosenView, setView] = useState<View>();
  const [opened, setOpened] = useState<Opened | null>(null);
  const view =
    chosenView ??
    (result.scored === 0
      ? result.abstained > result.failed
        ? "abstained"
        : "errors"
      : measurable && result.all_labels.n > 0
        ? "disagreements"
        : "all");
  const wanted =
    cell?.filter ??
    {
      disagreements: disagrees(version),
      patterns: disagrees(version),
      all: exists({ field: "score", version }),
      abstained: abstained(version),
      errors: failed(version),
    }[view];
  // An error says nothing of a verdict, so it is never hidden.
  const hiding = measurable && !criterion.test_seen && (cell !== undefined || view !== "errors");
  const filter: Filter = hiding ? { all: [wanted, not(inSplit("test"))] } : wanted;
  const { data } = useData(
    "items/select",
    { filter, order: [{ field: criterion.type === "number" ? "score" : "distance", version, descending: true }] },
    { keep: true },
  );
  const { data: hidden = 0 } = useData("items/count", { all: [wanted, inSplit("test")] }, { enabled: hiding });
  const run = useAction("runs/start");
  const busy = useLiveJob(`version:${version}`) !== undefined;
  const ids = data?.ids ?? [];
  const views: [View, name: string, offered: boolean][] = [
    ["disagreements", "Disagreements", measurable],
    ["patterns", "Patterns", measurable && draft !== undefined],
    ["all", "All verdicts", true],
    ["abstained", `Abstained (${whole(result.abstained)})`, result.abstained > 0],
    ["errors", `Errors (${whole(result.failed)})`, result.failed > 0],
  ];

  return (
    <>
      <div className="row verdicts-bar">
        {cell ? (
          <button
            type="button"
            className="badge tone-accent cell-chosen"
            title="Show the whole list"
            onClick={() => onCell(undefined)}
          >
            <span className="clip">{cell.name}</span>
            <X />
          </button>
        ) : (
          <Tabs
            label="Items to list"
            value={view}
            options={views.flatMap(([v, name, offered]) => (offered || v === view ? [[v, name] as const] : []))}
            onChange={setView}
          />
        )}
        <span className="soft grow clip" role="status">
          {data && count(ids.length, "item")}
        </span>
        {hiding && hidden > 0 && <HiddenTest criterion={criterion} hidden={hidden} />}
        {evaluator.kind !== "client" && ids.length > 0 && !cell && view === "errors" && (
          <Button icon={RotateCw} disabled={busy} onClick={() => run.mutate({ version_id: version, filter })}>
            Retry
          </Button>
        )}
        {evaluator.in_use.judge?.rationale_first === false &&
          !weighs(evaluator.in_use) &&
          ids.length > 0 &&
          (cell || view === "disagreements") && (
            <Button
              icon={MessageSquareText}
              disabled={busy}
              onClick={() => run.mutate({ version_id: version, filter: wanted, explain: true })}
            >
              Explain all
            </Button>
          )}
      </div>
      {view === "patterns" && !cell && draft ? (
        <Patterns version={version} draft={draft} onChoose={onCell} />
      ) : (
        <VerdictList
          ids={ids}
          criterion={criterion}
          evaluator={evaluator}
          onOpen={(index) => data && setOpened({ ...data, index })}
        />
      )}
      {data && ids.length === 0 && view !== "patterns" && (
        <p className="empty soft">{hiding && hidden > 0 ? "All of these are in the test split." : "There are none."}</p>
      )}
      {opened && (
        <ItemSheet
          opened={opened}
          leading={criterion.id}
          actions={(detail) => <Teach criterion={criterion} evaluator={evaluator} detail={detail} draft={draft} />}
          onMove={setOpened}
        />
      )}
    </>
  );
}

function HiddenTest({ criterion, hidden }: { criterion: Criterion; hidden: number }): ReactNode {
  const [asking, setAsking] = useState(false);
  const reveal = useAction("criteria/edit", { showsError: true });
  return (
    <>
      <Button look="ghost" icon={EyeOff} onClick={() => setAsking(true)}>{`${whole(hidden)} held out`}</Button>
      {asking && (
        <FormDialog
          title="Show the test split?"
          submit="Show it anyway"
          action={reveal}
          onSubmit={() => reveal.mutate({ id: criterion.id, test_seen: true })}
          onClose={() => setAsking(false)}
        >
          <p>
            Three in ten items are held out as the test split. A judge that you improve without seeing them can be
            measured fairly on them.
          </p>
          <p>{`If you look, the figures of every edited judge for “${criterion.name}” will say so from then on.`}</p>
        </FormDialog>
      )}
    </>
  );
}
