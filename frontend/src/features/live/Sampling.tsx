import { Link } from "@tanstack/react-router";
import { Globe } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useTimed } from "../../api/queries";
import type { Filter, LiveStatus, LiveTrust } from "../../api/types";
import { AddFilter } from "../../components/AddFilter";
import { Conditions } from "../../components/Conditions";
import { kappaText } from "../../components/Kappa";
import { TrustBadge } from "../../components/Trust";
import { Select } from "../../ui/Field";
import { measure, whole } from "../../ui/format";
import { Badge } from "../../ui/Notice";
import { Column } from "../../ui/Page";
import { LivePage, WatchButton } from "./LivePage";
import { Retention } from "./Retention";

export function Sampling(): ReactNode {
  const { data: trusts = [] } = useTimed("live/trust", {}, 60);
  return (
    <LivePage>
      {(status) => (
        <Column>
          <section className="card stack settings-card" aria-label="Sampling">
            <div className="row">
              <h2 className="grow">What your evaluators score</h2>
              {!status.off && status.latest && <WatchButton off={false} />}
            </div>
            <p className="soft">
              Each takes a random share of the completions and traces, and waits while a model has work that you
              started. When more than 10,000 are waiting, the sample is thinned evenly.
            </p>
            {status.samplers.length === 0 ? (
              <p>
                There is no evaluator that Assize can run.{" "}
                <Link className="link" to="/align">
                  Add one.
                </Link>
              </p>
            ) : (
              <table className="sheet-table">
                <thead>
                  <tr>
                    {["Evaluator", "Trust", "Rate", "Only where", "Backlog"].map((title) => (
                      <th key={title}>{title}</th>
                    ))}
                  </tr>
                </thead>
                <tbody>
                  {status.samplers.map((sampler) => (
                    <Sampler
                      key={sampler.evaluator_id}
                      sampler={sampler}
                      trust={trusts.find((t) => t.evaluator_id === sampler.evaluator_id)}
                      yielding={status.yielding && sampler.uses_model}
                    />
                  ))}
                </tbody>
              </table>
            )}
          </section>
          <Retention status={status} />
        </Column>
      )}
    </LivePage>
  );
}

const rates = [0, 0.001, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1];

interface SamplerProps {
  sampler: LiveStatus["samplers"][number];
  trust?: LiveTrust;
  yielding: boolean;
}

function Sampler({ sampler, trust, yielding }: SamplerProps): ReactNode {
  const { evaluator_id, evaluator, criterion, rate, in_effect, filter, waiting, dropped } = sampler;
  const set = useAction("live/sample");
  const where = filter?.all ?? [];
  const narrow = (all: Filter[]): void => set.mutate({ evaluator_id, rate, filter: { all } });
  return (
    <tr>
      <td>
        <div className="answer">{criterion}</div>
        {evaluator !== criterion && <div className="soft small">{evaluator}</div>}
      </td>
      <td>
        {trust && <TrustBadge trust={trust.trust} />}
        {trust && trust.latest.n > 0 && (
          <div className="soft small figures">{`Spot checks: kappa ${kappaText(trust.latest)}, n = ${trust.latest.n}`}</div>
        )}
      </td>
      {sampler.barred ? (
        <td colSpan={3} className="soft">
          It needs a reference, and live traffic has none.
        </td>
      ) : (
        <>
          <td>
            <div className="row">
              <Select
                aria-label={`Rate of ${evaluator} for ${criterion}`}
                value={in_effect}
                options={[...new Set([...rates, in_effect])].sort().map((r) => [r, r ? `${measure(100 * r)}%` : "Off"])}
                onChange={(rate) => set.mutate({ evaluator_id, rate, filter })}
              />
              {sampler.remote && (
                <Badge tone="warn" icon={Globe}>
                  Leaves this computer
                </Badge>
              )}
            </div>
          </td>
          <td>
            <div className="row wrap">
              <Conditions where={where} onChange={narrow} />
              <AddFilter onAdd={(more) => narrow([...where, more])} />
            </div>
          </td>
          <td className="figures">
            {waiting > 0 ? (
              `${whole(waiting)} waiting`
            ) : (
              <span className="soft">{in_effect > 0 ? "Up to date" : "–"}</span>
            )}
            {waiting > 0 && yielding && <div className="soft small">Giving way to your work</div>}
            {dropped > 0 && <div className="soft small">{`${whole(dropped)} dropped`}</div>}
          </td>
        </>
      )}
    </tr>
  );
}
