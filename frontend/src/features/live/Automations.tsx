import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { BellRing, Ellipsis, Pause, Pencil, Play, Plus, Trash2, Workflow } from "lucide-react";
import { type ReactNode, useState } from "react";
import { inDataset } from "../../api/filters";
import { useAction } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Automation, Filter, LiveStatus } from "../../api/types";
import { Button } from "../../ui/Button";
import { count, moment } from "../../ui/format";
import { Menu, MenuItem } from "../../ui/Menu";
import { Badge, Notice } from "../../ui/Notice";
import { Column, Empty } from "../../ui/Page";
import { AutomationDialog } from "./AutomationDialog";
import { LivePage } from "./LivePage";
import { ruleInWords } from "./rule";
import { Webhooks } from "./Webhooks";

const fresh = (where: Filter[] = []): Automation => ({ name: "", action: "batch", filter: { all: where } });

export function Automations(): ReactNode {
  const { where } = useSearch({ from: "/live/automations" });
  const navigate = useNavigate();
  const [editing, setEditing] = useState<Automation | undefined>(where && fresh(where));
  const add = (
    <Button look="primary" icon={Plus} onClick={() => setEditing(fresh())}>
      New automation
    </Button>
  );
  const close = (): void => {
    setEditing(undefined);
    navigate({ to: "/live/automations", replace: true });
  };
  return (
    <LivePage tools={useCatalog().automations.length > 0 && add}>
      {({ automations, notices }) => (
        <Column>
          {automations.length === 0 ? (
            <Empty icon={Workflow} title="Have Assize act on what it sees" actions={add}>
              Put failing sessions in a batch or a dataset, run more evaluators on them, or tell a webhook. Get an alert
              when a rate crosses a line, and a spot check every week to keep your evaluators honest.
            </Empty>
          ) : (
            <ul className="card rows" aria-label="Automations">
              {automations.map((a) => (
                <Entry key={a.id} automation={a} onEdit={() => setEditing(a)} />
              ))}
            </ul>
          )}
          {notices.length > 0 && <Notices notices={notices} />}
          <Webhooks />
          {editing && <AutomationDialog automation={editing} onClose={close} />}
        </Column>
      )}
    </LivePage>
  );
}

function Entry({ automation, onEdit }: { automation: Automation; onEdit: () => void }): ReactNode {
  const { id = 0, name, paused, state } = automation;
  const catalog = useCatalog();
  const save = useAction("automations/save");
  const remove = useAction("automations/remove");
  const dataset = catalog.datasets.find((d) => d.name.toLowerCase() === automation.dataset?.toLowerCase());
  const clocked = automation.action === "alert" || automation.action === "spot_check";
  const done = count(state?.count ?? 0, clocked ? "time" : automation.whole_sessions ? "session" : "record");
  return (
    <li className="stack tight">
      <div className="row">
        <div className="grow">
          <div className="row">
            <strong className="clip">{name}</strong>
            {paused && <Badge icon={Pause}>Paused</Badge>}
            {state?.alarm && (
              <Badge tone="bad" icon={BellRing}>
                Past its line
              </Badge>
            )}
          </div>
          <p className="soft">{ruleInWords(automation, catalog)}</p>
        </div>
        <div className="automation-count figures">
          {dataset ? (
            <Link className="link" to="/data" search={{ where: [inDataset(dataset.id)] }}>
              {done}
            </Link>
          ) : state?.batch_id ? (
            <Link className="link" to="/label/batches">
              {done}
            </Link>
          ) : (
            done
          )}
          {state?.last && <div className="soft small">{moment(state.last)}</div>}
        </div>
        <Menu trigger={<Button look="ghost" icon={Ellipsis} aria-label={`More for ${name}`} />}>
          <MenuItem icon={Pencil} onSelect={onEdit}>
            Edit
          </MenuItem>
          <MenuItem icon={paused ? Play : Pause} onSelect={() => save.mutate({ ...automation, paused: !paused })}>
            {paused ? "Resume" : "Pause"}
          </MenuItem>
          <MenuItem icon={Trash2} onSelect={() => remove.mutate({ id })}>
            Remove, and keep what it made
          </MenuItem>
        </Menu>
      </div>
      {state?.problem && <Notice tone="warn">{state.problem}</Notice>}
    </li>
  );
}

function Notices({ notices }: Pick<LiveStatus, "notices">): ReactNode {
  return (
    <section className="card stack settings-card" aria-label="Latest messages">
      <h2>Latest messages</h2>
      {notices.slice(0, 8).map(({ id, time, automation, text, webhook, due, problem }) => (
        <div className="row notice-line" key={id}>
          <span className="soft figures">{moment(time)}</span>
          <span className="grow">
            <strong>{automation}.</strong> {text}
            {problem && <span className="soft">{` ${problem}`}</span>}
          </span>
          {webhook && (
            <Badge
              tone={problem ? "warn" : "plain"}
            >{`${due ? "To send" : problem ? "Not sent" : "Sent"} to ${webhook}`}</Badge>
          )}
        </div>
      ))}
    </section>
  );
}
