import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useAction, useData } from "../../api/queries";
import type { LiveStatus } from "../../api/types";
import { PageTabs } from "../../components/PageTabs";
import { tabs } from "../../components/tabs";
import { Button } from "../../ui/Button";
import { moment } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Page, Waiting } from "../../ui/Page";
import type { LiveSearch } from "./view";
import "./live.css";

interface LivePageProps {
  /** The choice of traffic that goes along to another tab. */
  search?: LiveSearch;
  tools?: ReactNode;
  children: (status: LiveStatus) => ReactNode;
}

/** The frame of each Live tab, with whatever needs attention at its top. */
export function LivePage({ search, tools, children }: LivePageProps): ReactNode {
  const { data: status, error } = useData("live/status", {});
  return (
    <Page
      title="Live"
      tools={
        <>
          <PageTabs tabs={tabs.live} search={{ span: search?.span, where: search?.where }} />
          <span className="grow" />
          {(!search || status?.latest) && tools}
        </>
      }
    >
      {status && <Attention status={status} />}
      {status ? children(status) : <Waiting error={error} />}
    </Page>
  );
}

export function WatchButton({ off }: { off: boolean }): ReactNode {
  const watch = useAction("live/watch", { reloads: true });
  return (
    <Button look={off ? "primary" : "plain"} busy={watch.isPending} onClick={() => watch.mutate({ on: off })}>
      {off ? "Start watching" : "Pause watching"}
    </Button>
  );
}

function Attention({ status }: { status: LiveStatus }): ReactNode {
  const stuck = status.samplers.find(({ problem, waiting }) => problem && waiting > 0);
  return (
    <div className="attention stack tight">
      {status.off && (
        <Notice tone="warn">
          <div className="row">
            <span className="grow">
              Watching is off on this computer. Traffic is still recorded, but nothing is scored, sent to a webhook or
              removed. Look over Sampling and Automations before you start it.
            </span>
            <WatchButton off />
          </div>
        </Notice>
      )}
      {status.problem && <Notice tone="bad">{status.problem}</Notice>}
      {status.automations.map(
        ({ id, name, state }) =>
          state?.alarm && (
            <Notice key={id} tone="bad">
              <strong>{`${name}, since ${moment(state.last ?? "")}.`}</strong> {state.alarm}
            </Notice>
          ),
      )}
      {stuck && !status.off && (
        <Notice tone="warn">
          {`“${stuck.evaluator}” cannot score just now. ${stuck.problem} `}
          <Link className="link" to="/live/sampling">
            Its backlog is kept.
          </Link>
        </Notice>
      )}
    </div>
  );
}
