import { lazy, type ReactNode, Suspense, useState } from "react";
import { useAction, useData } from "../../api/queries";
import type { Criterion, Evaluator, Version } from "../../api/types";
import { kappaText } from "../../components/Kappa";
import { hasKappa } from "../../components/rubric";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Select } from "../../ui/Field";
import { day, whole } from "../../ui/format";
import { Badge } from "../../ui/Notice";
import { Waiting } from "../../ui/Page";
import { SavedText } from "../../ui/SavedText";
import { Comparison } from "./Comparison";
import { DesignDiff } from "./DesignDiff";
import { Steps } from "./Steps";
import "./alignment.css";

const VersionChart = lazy(() => import("./VersionChart"));

interface VersionsDialogProps {
  criterion: Criterion;
  evaluator: Evaluator;
  onClose: () => void;
}

export function VersionsDialog({ criterion, evaluator, onClose }: VersionsDialogProps): ReactNode {
  const { data: history, error } = useData("versions/history", { id: evaluator.id });
  const use = useAction("evaluators/edit");
  const measured = hasKappa(criterion);
  const rename = useAction("versions/edit");
  return (
    <Dialog title={`Versions of “${evaluator.name}”`} size="sheet" onClose={onClose}>
      {history ? (
        <div className="dialog-body stack loose scroll">
          <section className="stack">
            {measured && <h3>{`Kappa on ${history.basis}`}</h3>}
            <div className="row versions">
              <table className="sheet-table">
                <tbody>
                  {history.versions.toReversed().map(({ version, n, ...estimate }) => (
                    <tr key={version.id}>
                      <th scope="row" title={day(version.created)}>{`v${version.number}`}</th>
                      <td>
                        <SavedText
                          rows={1}
                          aria-label={`Name of version ${version.number}`}
                          placeholder="Name it"
                          saved={version.name}
                          onSave={(name) => rename.mutate({ id: version.id, name })}
                        />
                      </td>
                      <td className="figure">
                        {!measured
                          ? day(version.created)
                          : n > 0
                            ? `${kappaText(estimate)}, n = ${whole(n)}`
                            : "Not run there"}
                      </td>
                      <td className="figure">
                        {version.id === evaluator.in_use.id ? (
                          <Badge tone="accent">In use</Badge>
                        ) : (
                          <Button
                            aria-label={`Use version ${version.number}`}
                            disabled={evaluator.draft !== undefined}
                            onClick={() => use.mutate({ id: evaluator.id, use: version.number })}
                          >
                            Use
                          </Button>
                        )}
                      </td>
                    </tr>
                  ))}
                </tbody>
              </table>
              <Suspense>{measured && <VersionChart history={history} threshold={criterion.threshold} />}</Suspense>
            </div>
            {evaluator.draft && (
              <p className="soft small">Save or discard your edit before you put another version in use.</p>
            )}
          </section>
          <Pair criterion={criterion} versions={history.versions.map(({ version }) => version)} />
        </div>
      ) : (
        <Waiting error={error} />
      )}
    </Dialog>
  );
}

function Pair({ criterion, versions }: { criterion: Criterion; versions: Version[] }): ReactNode {
  const [fromID, setFrom] = useState(versions.at(-2)?.id ?? 0);
  const [toID, setTo] = useState(versions.at(-1)?.id ?? 0);
  const [from, to] = [fromID, toID].map((id) => versions.find((version) => version.id === id));
  const { data: origin } = useData("align/origin", { id: toID });
  const options = versions.map(({ id, number }) => [id, `version ${number}`] as const);
  return (
    <>
      {from && to ? (
        <section className="stack">
          <div className="row">
            <h3>From</h3>
            <Select aria-label="From" value={fromID} options={options} onChange={setFrom} />
            <h3>to</h3>
            <Select aria-label="To" value={toID} options={options} onChange={setTo} />
          </div>
          {hasKappa(criterion) && <Comparison criterion={criterion} from={from.id} to={to} />}
          {(to.judge || to.code || to.fit) && <DesignDiff from={from} to={to} />}
        </section>
      ) : (
        <p className="soft">Each saved edit and each alignment adds a version. With two, you see here what changed.</p>
      )}
      {origin && origin.steps.length > 0 && <Steps report={origin} />}
    </>
  );
}
