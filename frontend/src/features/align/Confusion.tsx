import { type CSSProperties, type ReactNode, useState } from "react";
import { exists, hasTag, is, not } from "../../api/filters";
import type { Agreement, Criterion, Evaluator, Filter, Operand } from "../../api/types";
import { kappaText } from "../../components/Kappa";
import { answerText, choicesOf } from "../../components/rubric";
import { Select } from "../../ui/Field";
import { count, percent, whole } from "../../ui/format";

/** One cell of a confusion matrix, as the items in it. */
export interface Cell {
  name: string;
  filter: Filter;
}

interface ConfusionProps {
  criterion: Criterion;
  evaluator: Evaluator;
  agreement: Agreement;
  caption?: string;
  chosen?: Cell;
  onChoose: (cell?: Cell) => void;
}

export function Confusion({ criterion, evaluator, agreement, caption, chosen, onChoose }: ConfusionProps): ReactNode {
  const [tagAt, setTagAt] = useState(0);
  const table = agreement.tables[tagAt];
  if (!table) return null;
  const { tag, counts } = table;
  const levels = (
    tag
      ? [
          { name: "Absent", test: (o: Operand): Filter => ({ all: [exists(o), not(hasTag(o, tag))] }) },
          { name: "Present", test: (o: Operand) => hasTag(o, tag) },
        ]
      : choicesOf(criterion).map(({ value }) => ({ name: answerText(value), test: (o: Operand) => is(o, value) }))
  )
    .map((level, at) => ({ ...level, at }))
    // A long scale shows only the levels that were used.
    .filter(({ at }) => counts.length <= 10 || table.truth_shares[at] || table.score_shares[at]);
  const most = Math.max(1, ...counts.flat());

  return (
    <div className="stack tight confusion-box">
      {tag && (
        <Select
          aria-label="Tag"
          value={tagAt}
          options={agreement.tables.map((t, i) => [i, `${t.tag}: kappa ${kappaText(t)}`])}
          onChange={setTagAt}
        />
      )}
      <div className="scroll">
        <table className={`confusion figures ${levels.length > 3 ? "dense" : ""}`} aria-label="Confusion matrix">
          <thead>
            <tr>
              <td colSpan={2} />
              <th colSpan={levels.length} className="clip axis">{`${evaluator.name} said`}</th>
            </tr>
            <tr>
              <td colSpan={2} />
              {levels.map(({ name }) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {levels.map((truth, i) => (
              <tr key={truth.name}>
                {i === 0 && (
                  <th rowSpan={levels.length} className="axis">
                    <span className="sideways">Ground truth</span>
                  </th>
                )}
                <th>{truth.name}</th>
                {levels.map((score) => {
                  const n = counts[truth.at]?.[score.at] ?? 0;
                  const name = `${tag ? `${tag}: ` : ""}ground truth ${truth.name}, ${evaluator.name} ${score.name}`;
                  const all = [
                    truth.test({ field: "blind_truth", criterion: criterion.id }),
                    score.test({ field: "score", version: evaluator.in_use.id }),
                  ];
                  return (
                    <td key={score.name}>
                      <button
                        type="button"
                        className={truth === score ? "agrees" : "differs"}
                        style={{ "--weight": n / most } as CSSProperties}
                        disabled={n === 0}
                        aria-label={`${name}: ${count(n, "item")}`}
                        aria-pressed={chosen?.name === name}
                        onClick={() => onChoose(chosen?.name === name ? undefined : { name, filter: { all } })}
                      >
                        {whole(n)}
                      </button>
                    </td>
                  );
                })}
                <td className="share">{percent(table.truth_shares[truth.at] ?? 0)}</td>
              </tr>
            ))}
            <tr>
              <td colSpan={2} />
              {levels.map(({ name, at }) => (
                <td className="share" key={name}>
                  {percent(table.score_shares[at] ?? 0)}
                </td>
              ))}
            </tr>
          </tbody>
        </table>
      </div>
      <p className="soft small">{caption ?? "Outlined cells agree. Each cell opens its items."}</p>
    </div>
  );
}
