import { useVirtualizer } from "@tanstack/react-virtual";
import { EyeOff, MessageSquareText, RotateCw, X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { disagrees, exists, failed, inSplit, not } from "../../api/filters";
import { useAction, useData } from "../../api/queries";
import { useLiveJob } from "../../api/state";
import type { Criterion, Evaluator, Filter, Result, Row } from "../../api/types";
import { Answer, Score } from "../../components/Answer";
import { ItemSheet, type Opened } from "../../components/ItemSheet";
import { Rationale } from "../../components/Rationale";
import { hasKappa } from "../../components/rubric";
import { useRows } from "../../components/useRows";
import { Button } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { Tabs } from "../../ui/Field";
import { count, whole } from "../../ui/format";
import type { Cell } from "./Confusion";

type View = "disagreements" | "all" | "errors";

interface VerdictsProps {
  criterion: Criterion;
  evaluator: Evaluator;
  result: Result;
  cell?: Cell;
  onClearCell: () => void;
}

/** The items behind the figures, the worst disagreement first. */
export function Verdicts({ criterion, evaluator, result, cell, onClearCell }: VerdictsProps): ReactNode {
  const version = evaluator.in_use.id;
  const measurable = hasKappa(criterion);
  const [chosenView, setView] = useState<View>();
  const [opened, setOpened] = useState<Opened | null>(null);
  const view =
    chosenView ?? (result.scored === 0 ? "errors" : measurable && result.all_labels.n > 0 ? "disagreements" : "all");
  const wanted =
    cell?.filter ??
    { disagreements: disagrees(version), all: exists({ field: "score", version }), errors: failed(version) }[view];
  // An error says nothing of a verdict, so it is never hidden.
  const hiding = measurable && !criterion.test_seen && (cell !== undefined || view !== "errors");
  const filter: Filter = hiding ? { all: [wanted, not(inSplit("test"))] } : wanted;
  const { data } = useData(
    "items/select",
    { filter, order: [{ field: "distance", version, descending: true }] },
    { keep: true },
  );
  const { data: hidden = 0 } = useData("items/count", { all: [wanted, inSplit("test")] }, { enabled: hiding });
  const run = useAction("runs/start");
  const busy = useLiveJob(`version:${version}`) !== undefined;
  const ids = data?.ids ?? [];
  const views: [View, string][] = [
    ["disagreements", "Disagreements"],
    ["all", "All verdicts"],
    ["errors", `Errors (${whole(result.failed)})`],
  ];

  return (
    <>
      <div className="row verdicts-bar">
        {cell ? (
          <button
            type="button"
            className="badge tone-accent cell-chosen"
            title="Show all disagreements"
            onClick={onClearCell}
          >
            <span className="clip">{cell.name}</span>
            <X />
          </button>
        ) : (
          <Tabs
            label="Items to list"
            value={view}
            options={views.filter(
              ([v]) => v === view || v === "all" || (v === "errors" ? result.failed > 0 : measurable),
            )}
            onChange={setView}
          />
        )}
        <span className="soft grow clip" role="status">
          {data && count(ids.length, "item")}
        </span>
        {hiding && hidden > 0 && <HiddenTest criterion={criterion} hidden={hidden} />}
        {evaluator.in_use.judge && ids.length > 0 && !cell && view === "errors" && (
          <Button icon={RotateCw} disabled={busy} onClick={() => run.mutate({ version_id: version, filter })}>
            Retry
          </Button>
        )}
        {evaluator.in_use.judge?.rationale_first === false && ids.length > 0 && (cell || view === "disagreements") && (
          <Button
            icon={MessageSquareText}
            disabled={busy}
            onClick={() => run.mutate({ version_id: version, filter: wanted, explain: true })}
          >
            Explain all
          </Button>
        )}
      </div>
      <List
        ids={ids}
        criterion={criterion}
        evaluator={evaluator}
        onOpen={(index) => data && setOpened({ ...data, index })}
      />
      {data && ids.length === 0 && (
        <p className="empty soft">{hiding && hidden > 0 ? "All of these are in the test split." : "There are none."}</p>
      )}
      {opened && <ItemSheet opened={opened} leading={criterion.id} onMove={setOpened} />}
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

interface ListProps {
  ids: number[];
  criterion: Criterion;
  evaluator: Evaluator;
  onOpen: (index: number) => void;
}

function List({ ids, onOpen, ...about }: ListProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: ids.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 84,
    overscan: 6,
  });
  const places = list.getVirtualItems();
  const rows = useRows(
    ids,
    places.map(({ index }) => index),
    [about.evaluator.in_use.id],
  );
  return (
    <div className="scroll" ref={scroller} style={{ flex: ids.length > 0 ? 1 : 0 }}>
      <div style={{ height: list.getTotalSize(), paddingTop: places[0]?.start }}>
        {places.map(({ index }) => {
          const row = rows.get(ids[index] ?? 0);
          return (
            <div className="verdict" key={ids[index]} data-index={index} ref={list.measureElement}>
              {row && <Verdict row={row} onOpen={() => onOpen(index)} {...about} />}
            </div>
          );
        })}
      </div>
    </div>
  );
}

function Verdict({
  row,
  criterion,
  evaluator,
  onOpen,
}: Omit<ListProps, "ids" | "onOpen"> & { row: Row; onOpen: () => void }): ReactNode {
  const score = row.scores[evaluator.in_use.id];
  return (
    <>
      <div className="verdict-text">
        <button type="button" className="verdict-open" onClick={onOpen}>
          <span className="clip soft">{row.input}</span>
          <span className="two-lines">{row.output || "(empty)"}</span>
        </button>
        {typeof score?.value === "string" && <p className="rationale small">{score.value}</p>}
        {score && <Rationale evaluator={evaluator} score={score} />}
      </div>
      {hasKappa(criterion) && (
        <dl className="verdict-answers small">
          <dt className="soft clip">Ground truth</dt>
          <dd className="row">
            <Answer value={row.truth[criterion.id]?.value} />
          </dd>
          <dt className="soft clip">{evaluator.name}</dt>
          <dd className="row">
            <Score score={score} />
          </dd>
        </dl>
      )}
    </>
  );
}
