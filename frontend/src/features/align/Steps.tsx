import { Check } from "lucide-react";
import type { ReactNode } from "react";
import type { AlignReport } from "../../api/types";
import { count, decimal, signed } from "../../ui/format";
import { Badge } from "../../ui/Notice";

/** What an alignment tried, and what each step gained. */
export function Steps({ report: { steps, labels } }: { report: AlignReport }): ReactNode {
  return (
    <section className="stack tight" aria-label="Steps">
      <h3>What was tried</h3>
      <table className="sheet-table steps">
        <thead>
          <tr>
            <th>Step</th>
            <th className="figure">Kappa</th>
            <th className="figure">Gain</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {steps.map(({ name, detail, kappa, gain, kept }) => (
            <tr key={name}>
              <td>
                <span className={kept ? "answer" : "soft"}>{name}</span>
                <p className="soft small two-lines" title={detail}>
                  {detail}
                </p>
              </td>
              <td className="figure">{kappa === undefined ? "–" : decimal(kappa)}</td>
              <td className="figure">{gain !== undefined && signed(gain)}</td>
              <td className="figure">
                {kept && gain !== undefined && (
                  <Badge tone="good" icon={Check}>
                    Kept
                  </Badge>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="soft small">
        {`Cross-validated on ${count(labels, "labelled item")} of train and valid. Choosing by these figures flatters them: only the test split's can be quoted.`}
      </p>
    </section>
  );
}
