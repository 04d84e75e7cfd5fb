import { Link } from "@tanstack/react-router";
import { CircleAlert, Tag, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useData } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Filter, LiveStatus, SessionRow } from "../../api/types";
import { CriterionName, Score } from "../../components/Answer";
import { Button } from "../../ui/Button";
import { Input } from "../../ui/Field";
import { moment, whole } from "../../ui/format";
import { useKeys, useRowKeys, useSettled } from "../../ui/hooks";
import { Badge } from "../../ui/Notice";
import { Waiting } from "../../ui/Page";
import { LivePage } from "./LivePage";
import { NoTraffic } from "./NoTraffic";
import { type OpenedSession, SessionSheet } from "./SessionSheet";
import { periodText, startOf, useView, type View, ViewConditions, ViewTools } from "./view";

const [page, mostSessions] = [50, 1000];

export function Sessions(): ReactNode {
  const view = useView("/live/sessions");
  const [text, setText] = useState("");
  const sought = useSettled(text.trim(), 200);
  const all: Filter[] = sought ? [...view.where, { field: "anything", op: "contains", value: sought }] : view.where;
  useKeys({ "/": () => document.getElementById("search")?.focus() });
  const tools = (
    <>
      <Input
        id="search"
        type="search"
        aria-label="Search"
        placeholder="Search text and ids"
        value={text}
        onChange={setText}
      />
      <ViewTools view={view} />
    </>
  );
  return (
    <LivePage search={view} tools={tools}>
      {(status) => (
        <>
          <ViewConditions view={view}>
            {view.period && (
              <button type="button" className="badge tone-accent" onClick={() => view.change({ period: undefined })}>
                {periodText(...view.period)}
                <X aria-label="Remove" />
              </button>
            )}
            {view.where.length > 0 && (
              <Link className="link small" to="/live/automations" search={{ where: all }}>
                Do something whenever this happens
              </Link>
            )}
          </ViewConditions>
          <List
            status={status}
            view={{
              ...view,
              change: (edit) => {
                setText("");
                view.change(edit);
              },
            }}
            filter={{ all }}
          />
        </>
      )}
    </LivePage>
  );
}

function List({ status, view, filter }: { status: LiveStatus; view: View; filter: Filter }): ReactNode {
  const [most, setMost] = useState(page);
  const [opened, setOpened] = useState<OpenedSession | null>(null);
  const [from, to] = view.period ?? [startOf(view.span)];
  const { data, error } = useData("live/sessions", { filter, from, to, most }, { keep: true, enabled: !opened });
  const open = (index: number): void =>
    data && setOpened({ names: data.rows.map(({ session }) => session), index, pick: data.pick });
  return (
    <>
      {!data && <Waiting error={error} />}
      {data?.rows.length === 0 && <NoTraffic status={status} view={view} />}
      {data && data.rows.length > 0 && (
        <div className="scroll grow item-table">
          <Table rows={data.rows} onOpen={open} />
          {data.rows.length >= most && (
            <div className="row more-sessions soft">
              {`The latest ${whole(most)} sessions.`}
              {most < mostSessions && (
                <Button onClick={() => setMost(Math.min(mostSessions, 3 * most))}>Show more</Button>
              )}
            </div>
          )}
        </div>
      )}
      {opened && <SessionSheet opened={opened} onMove={setOpened} />}
    </>
  );
}

function Table({ rows, onOpen }: { rows: SessionRow[]; onOpen: (index: number) => void }): ReactNode {
  const { criteria, evaluators } = useCatalog().active;
  const shown = evaluators.filter(({ in_use }) => rows.some(({ scores }) => scores[in_use.id]));
  const grid = {
    gridTemplateColumns: `128px minmax(170px, 1fr) minmax(170px, 1fr) 128px ${"104px ".repeat(shown.length)}`,
    minWidth: 620 + 104 * shown.length,
  };
  useRowKeys();
  return (
    <>
      <div className="item-head" style={grid}>
        {["Time", "Began with", "Ended with", "Steps"].map((title) => (
          <span className="item-heading" key={title}>
            {title}
          </span>
        ))}
        {shown.map((e) => {
          const criterion = criteria.find(({ id }) => id === e.criterion_id);
          return (
            <span className="item-heading" key={e.id} title="The lowest score in the session">
              {criterion && <CriterionName criterion={criterion} />}
              <span className="clip soft">{e.sent ? "client score" : criterion?.measure ? "measure" : e.name}</span>
            </span>
          );
        })}
      </div>
      {rows.map((row, index) => (
        <button
          type="button"
          className="item-row"
          key={row.session}
          style={{ ...grid, height: 34 }}
          onClick={() => onOpen(index)}
        >
          <span className="soft figures clip">{moment(row.time)}</span>
          <span className="clip">{row.input}</span>
          <span className="clip">{row.output}</span>
          <span className="row figures">
            {whole(row.steps)}
            {row.failed > 0 && <Badge tone="bad" icon={CircleAlert}>{`${row.failed} failed`}</Badge>}
            {row.labelled && <Tag className="soft" aria-label="Has a label" />}
          </span>
          {shown.map(({ id, in_use }) => (
            <span className={`row ${row.scores[in_use.id]?.value === false ? "failing" : ""}`} key={id}>
              <Score score={row.scores[in_use.id]} />
            </span>
          ))}
        </button>
      ))}
    </>
  );
}
