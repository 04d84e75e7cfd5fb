import { ArrowDown, ArrowUp, Equal } from "lucide-react";
import type { ReactNode } from "react";
import type { Line } from "../../api/types";
import { formatOf, rangeText, SourceName } from "../../components/Source";
import { decimal, measure, whole } from "../../ui/format";
import { Badge } from "../../ui/Notice";
import { Tip } from "../../ui/Tip";

export const keyOf = ({ criterion_id, evaluator_id, tag }: Line): string => `${criterion_id} ${evaluator_id} ${tag}`;

/** Whether up is better. A tag or a number is only higher or lower. */
export const hasGoodEnd = ({ type }: Line): boolean => type === "yes_no" || type === "scale";

function changeOf({ type }: Line): (n: number) => string {
  const size = type === "scale" ? decimal : type === "number" ? measure : (n: number) => (100 * n).toFixed(1);
  return (n) => (n < 0 ? "−" : n > 0 ? "+" : "") + size(Math.abs(n));
}

function Reading({ line }: { line: Line }): ReactNode {
  if (line.reading === "unknown") return <Badge>Too few cases</Badge>;
  if (line.reading === "noise")
    return <Badge icon={Equal}>{line.up + line.down === 0 ? "No change" : "Could be noise"}</Badge>;
  const up = line.reading === "up";
  const words = hasGoodEnd(line) ? ["Worse", "Better"] : ["Lower", "Higher"];
  return (
    <Badge tone={!hasGoodEnd(line) ? "accent" : up ? "good" : "bad"} icon={up ? ArrowUp : ArrowDown}>
      {words[Number(up)]}
    </Badge>
  );
}

/** Each criterion's change between two runs. */
export function Lines({
  lines,
  chosen,
  onChoose,
}: {
  lines: Line[];
  chosen: Line;
  onChoose: (line: Line) => void;
}): ReactNode {
  return (
    <div className="compare-lines scroll">
      <table className="sheet-table" aria-label="Changes">
        <thead>
          <tr>
            <th>Criterion</th>
            <th>By</th>
            <th className="figure">Before</th>
            <th className="figure">After</th>
            <th className="figure">Change</th>
            <Tip text="Where the true change lies, with 95% confidence. Each case is compared with itself.">
              <th>95% interval</th>
            </Tip>
            <Tip text="The cases with an answer in both runs, of those that both runs have.">
              <th className="figure">Cases</th>
            </Tip>
            <th>Reading</th>
          </tr>
        </thead>
        <tbody>
          {lines.map((line) => {
            const [show, change] = [formatOf(line.type), changeOf(line)];
            const points = line.type === "yes_no" || line.type === "multi_select" ? " points" : "";
            return (
              <tr key={keyOf(line)} className={line === chosen ? "chosen" : ""} onClick={() => onChoose(line)}>
                <td>
                  <button type="button" className={line.lead ? "answer" : "soft"} aria-pressed={line === chosen}>
                    {line.tag ? `${line.criterion}: ${line.tag}` : line.criterion}
                  </button>
                </td>
                <td>
                  <SourceName source={line} />
                </td>
                <td className="figure">{line.from === null ? "–" : show(line.from)}</td>
                <td className="figure">{line.to === null ? "–" : show(line.to)}</td>
                <td className="figure answer">{line.difference === null ? "–" : change(line.difference) + points}</td>
                <td className="soft figures">{rangeText(line, change)}</td>
                <td className="figure">
                  {line.cases < line.shared ? `${whole(line.cases)} of ${whole(line.shared)}` : whole(line.cases)}
                </td>
                <td>
                  <Reading line={line} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
