import { Link } from "@tanstack/react-router";
import { ArchiveRestore, FlaskConical, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { inDataset } from "../../api/filters";
import { useAction, useData } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { BoardRow, Run } from "../../api/types";
import { BoardTable } from "../../components/BoardTable";
import { targetName } from "../../components/code";
import { NoItems } from "../../components/commands";
import { Button } from "../../ui/Button";
import { count, day } from "../../ui/format";
import { Column, Empty, Page, Waiting } from "../../ui/Page";
import { NewRun } from "./NewRun";
import { RunActions } from "./RunActions";
import { RunsTabs } from "./RunsTabs";

function origin({ source, target, prompt_version }: Run): string {
  if (source === "prompt") return `${targetName(target)} v${prompt_version}`;
  return targetName(target) || (source === "program" ? "Your program" : "Imported");
}

export function Runs(): ReactNode {
  const { runs, active, inventory } = useCatalog();
  const { data: board, error } = useData("testruns/board", {}, { keep: true });
  const edit = useAction("testruns/edit");
  const [adding, setAdding] = useState(false);
  const add = (
    <Button look="primary" icon={Plus} onClick={() => setAdding(true)}>
      New test run
    </Button>
  );
  const withRun = (show: (run: Run) => ReactNode) => (row: BoardRow) => {
    const run = runs.find(({ id }) => id === row.run_id);
    return run && show(run);
  };
  return (
    <Page
      title="Runs"
      tools={
        <>
          <RunsTabs />
          <span className="grow" />
          {runs.length > 0 && add}
        </>
      }
    >
      {inventory.items === 0 ? (
        <NoItems />
      ) : runs.length === 0 ? (
        <Empty icon={FlaskConical} title="Find out whether a change helped" actions={add}>
          A test run has your product answer a dataset's cases, and your evaluators score the answers. With two, you see
          what got better and what broke.
        </Empty>
      ) : !board ? (
        <Waiting error={error} />
      ) : (
        <Column>
          {board.rows.length > 0 && (
            <div className="card">
              <BoardTable
                label="Test runs"
                board={{ ...board, rows: board.rows.toReversed() }}
                where={({ run_id }) =>
                  runs.filter(({ id }) => id === run_id).map(({ dataset_id }) => inDataset(dataset_id))
                }
                head={withRun((run) => (
                  <div className="source">
                    <Link className="answer clip quiet-link" to="/data" search={{ where: [inDataset(run.dataset_id)] }}>
                      {run.name}
                    </Link>
                    <span
                      className="soft small clip"
                      title={day(run.created)}
                    >{`${origin(run)} · ${count(run.outputs, "output")}`}</span>
                  </div>
                ))}
                tail={withRun((run) => (
                  <RunActions run={run} earlier={active.runs.findLast(({ id }) => id < run.id)} />
                ))}
              />
            </div>
          )}
          {runs.length > active.runs.length && <h2 className="eyebrow">Archived</h2>}
          {runs
            .filter((run) => run.archived)
            .map(({ id, name }) => (
              <div className="row" key={id}>
                <span className="grow clip">{name}</span>
                <Button icon={ArchiveRestore} onClick={() => edit.mutate({ id, archived: false })}>
                  Restore
                </Button>
              </div>
            ))}
        </Column>
      )}
      {adding && <NewRun onClose={() => setAdding(false)} />}
    </Page>
  );
}
