import type { ReactNode } from "react";
import type { Criterion, Filter, Result, Summary } from "../api/types";
import { decimal, measure, percent, whole } from "../ui/format";
import { Figure } from "./Kappa";

interface QualityProps {
  criterion: Criterion;
  summary: Summary;
  corrected?: Result["corrected"];
  /** The share of items that the source answers, where it abstains on some. */
  coverage?: number | null;
  where: Filter[];
}

/** How good the product's outputs are, by one source's answers. */
export function Quality({ criterion, summary, corrected, coverage, where }: QualityProps): ReactNode {
  const { n, mean, low, high } = summary;
  if (criterion.type === "multi_select" && n > 0) {
    const shares = summary.shares
      .toSorted((a, b) => b.share - a.share)
      .map(({ name, share }) => `${percent(share)} ${name}`);
    return (
      <Figure meaning={`How many of ${whole(n)} items have each tag: ${shares.join(", ")}.`} where={where}>
        <span className="source">
          <span className="answer clip">{shares[0]}</span>
          <span className="soft small clip">{shares.slice(1).join(" · ")}</span>
        </span>
      </Figure>
    );
  }
  if (mean === null) return <span />;
  const [show, noun, meaning] =
    criterion.type === "yes_no"
      ? [percent, "yes", "The share that got a yes"]
      : [criterion.type === "number" ? measure : decimal, "on average", "The average answer"];
  const fixed = corrected && [corrected.mean, corrected.low, corrected.high].map((figure) => show(figure ?? 0));
  const correction = corrected
    ? ` The corrected figure allows for the evaluator's errors, as seen on ${whole(corrected.labels)} of these items that were labelled at random.`
    : "";
  return (
    <Figure
      meaning={`${meaning}, of ${whole(n)} items. The range is where the true value lies, with 95% confidence.${correction}`}
      where={where}
    >
      <span className="source">
        <span className="answer">{`${show(mean)} ${noun}`}</span>
        {low !== null && high !== null && <span className="soft small">{`${show(low)} to ${show(high)}`}</span>}
        {coverage && coverage < 1 && (
          <span className="soft small">{`Of the ${percent(coverage)} that it answers`}</span>
        )}
        {fixed && <span className="soft small">{`Corrected: ${fixed[0]} (${fixed[1]} to ${fixed[2]})`}</span>}
      </span>
    </Figure>
  );
}
