import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { ArrowRight, GitCompareArrows, Play, Tag } from "lucide-react";
import { type ReactNode, useState } from "react";
import { inDataset } from "../../api/filters";
import { useAction, useData } from "../../api/queries";
import { useCatalog, useLiveJob } from "../../api/state";
import type { Line, Run, Scope } from "../../api/types";
import { ScopePicker } from "../../components/ScopePicker";
import { Button } from "../../ui/Button";
import { Select } from "../../ui/Field";
import { Empty, Page, Waiting } from "../../ui/Page";
import { Cases } from "./Cases";
import { keyOf, Lines } from "./Lines";
import { RunsTabs } from "./RunsTabs";

export function Compare(): ReactNode {
  const { runs } = useCatalog().active;
  const search = useSearch({ from: "/runs/compare" });
  const navigate = useNavigate();
  const [scope, setScope] = useState<Scope>({});
  const to = runs.find(({ id }) => id === search.to) ?? runs.at(-1);
  const from = runs.find(({ id }) => id === search.from) ?? runs.findLast((run) => run !== to);
  if (!from || !to) {
    return (
      <Page title="Runs" tools={<RunsTabs />}>
        <Empty
          icon={GitCompareArrows}
          title="Comparing takes two test runs"
          actions={
            <Link className="button primary" to="/runs">
              Make one
            </Link>
          }
        >
          Run the same cases before and after a change.
        </Empty>
      </Page>
    );
  }
  const picker = (side: "from" | "to", label: string, run: Run): ReactNode => (
    <Select
      className="input run-picker"
      aria-label={label}
      value={run.id}
      options={runs.map(({ id, name }) => [id, name])}
      onChange={(id) =>
        navigate({ to: "/runs/compare", search: { from: from.id, to: to.id, [side]: id }, replace: true })
      }
    />
  );
  return (
    <Page
      title="Runs"
      tools={
        <>
          <RunsTabs />
          {picker("from", "Before", from)}
          <ArrowRight className="soft" />
          {picker("to", "After", to)}
          <span className="grow" />
          <ScopePicker noDataset scope={scope} onChange={setScope} />
        </>
      }
    >
      <Comparison key={`${from.id} ${to.id}`} from={from} to={to} scope={scope} />
    </Page>
  );
}

function Comparison({ from, to, scope }: { from: Run; to: Run; scope: Scope }): ReactNode {
  const wanted = { from: from.id, to: to.id, ...scope };
  const { data, error } = useData("testruns/compare", wanted, { keep: true });
  const [chosen, setChosen] = useState<string>();
  const score = useAction("testruns/start");
  const busy = useLiveJob(`testrun:${to.id}`) !== undefined;
  const scoreBoth = (
    <Button icon={Play} busy={busy} onClick={() => score.mutate({ run_ids: [from.id, to.id], score_only: true })}>
      Score both
    </Button>
  );
  if (!data) {
    return (
      <>
        <Waiting error={error} />
        {error && <div className="empty">{scoreBoth}</div>}
      </>
    );
  }
  const { lines } = data;
  const line = lines.find((l) => keyOf(l) === chosen) ?? lines.find((l) => l.lead && isWorse(l)) ?? lines[0];
  if (!line) {
    const where = [{ any: [inDataset(from.dataset_id), inDataset(to.dataset_id)] }];
    return (
      <Empty
        icon={GitCompareArrows}
        title="Nothing to compare yet"
        actions={
          <Link className="button primary" to="/label" search={{ where }}>
            <Tag />
            Label both runs
          </Link>
        }
      >
        No case has scores or labels in both runs. Label their outputs, or give either run an evaluator.
      </Empty>
    );
  }
  const unscored = lines.some((l) => l.evaluator_id && l.errors > from.missing + to.missing);
  return (
    <>
      {unscored && (
        <div className="row compare-note tone-warn">
          <span className="grow">Some outputs lack a score from the version in use, and their cases are left out.</span>
          {scoreBoth}
        </div>
      )}
      <Lines lines={lines} chosen={line} onChoose={(l) => setChosen(keyOf(l))} />
      <Cases key={keyOf(line)} line={line} wanted={wanted} names={[from.name, to.name]} />
    </>
  );
}

const isWorse = ({ type, reading }: Line): boolean => reading === "down" && (type === "yes_no" || type === "scale");
