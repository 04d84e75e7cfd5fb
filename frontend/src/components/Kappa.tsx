import { Link } from "@tanstack/react-router";
import { CircleCheck, CircleDashed, CircleMinus, CircleX, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { blindLabelled, exists, failed } from "../api/filters";
import type { Agreement, Filter, Result } from "../api/types";
import { count, decimal, whole } from "../ui/format";
import { Badge, type Tone } from "../ui/Notice";
import { Tip } from "../ui/Tip";
import "./kappa.css";

export const kappaMeaning =
  "Kappa is agreement beyond luck: 1 is perfect, and 0 is no better than guessing. The range is where its true value lies, with 95% confidence.";

type Estimate = Pick<Agreement, "kappa" | "low" | "high">;

export function intervalText({ low, high }: Estimate): string {
  return low === null || high === null ? "" : `${decimal(low)} to ${decimal(high)}`;
}

export function kappaText(estimate: Estimate): string {
  return estimate.kappa === null ? "undefined" : `${decimal(estimate.kappa)} (${intervalText(estimate)})`;
}

/** A figure that explains itself and opens the items behind it. */
export function Figure({
  meaning,
  where,
  children,
}: {
  meaning: string;
  where: Filter[];
  children: ReactNode;
}): ReactNode {
  return (
    <Tip text={meaning}>
      <Link className="quiet-link figures" to="/data" search={{ where }}>
        {children}
      </Link>
    </Tip>
  );
}

const looks: Record<Result["reading"]["level"], [Tone, LucideIcon]> = {
  unknown: ["plain", CircleDashed],
  poor: ["bad", CircleX],
  fair: ["warn", CircleMinus],
  good: ["good", CircleCheck],
  excellent: ["good", CircleCheck],
};

export function Reading({ reading }: { reading: Result["reading"] }): ReactNode {
  const [tone, icon] = looks[reading.level];
  return (
    <Tip text={reading.sentence}>
      <Badge tone={tone} icon={icon}>
        {reading.headline}
      </Badge>
    </Tip>
  );
}

interface KappaProps {
  result: Result;
  /** The conditions that the result was measured under. */
  within?: Filter[];
  large?: boolean;
}

/** The headline kappa, with its interval, its n and the errors that it leaves out. */
export function Kappa({ result, within = [], large }: KappaProps): ReactNode {
  const { criterion_id: criterion, version_id: version, split } = result;
  const basis = [...within.filter(({ field }) => field !== "split"), ...blindLabelled(criterion, split)];
  const behind = [...basis, exists({ field: "score", version })];
  const errors = [...basis, failed(version)];
  return (
    <div className={`kappa ${large ? "large" : ""}`}>
      <Figure
        meaning={result.kappa === null ? result.undefined : `${result.kappa.toFixed(6)}. ${kappaMeaning}`}
        where={behind}
      >
        <span className="soft small">kappa </span>
        <strong data-kappa={result.kappa}>{result.kappa === null ? "undefined" : decimal(result.kappa)}</strong>
        <span className="soft"> {intervalText(result)}</span>
      </Figure>
      <span className="soft small">
        <Figure meaning="The items that have both a blind label and a score." where={behind}>
          n = {whole(result.n)}
        </Figure>
        {split && ` on ${result.basis}`}
        {" · "}
        <Figure
          meaning="Labelled items on which the evaluator failed. A failure is never a score, so kappa leaves them out."
          where={errors}
        >
          {count(result.errors, "error")}
        </Figure>
      </span>
    </div>
  );
}

/** An interval drawn on kappa's scale, from chance to perfect. */
export function KappaBar({ estimate, captions }: { estimate: Estimate; captions?: boolean }): ReactNode {
  const { kappa, low, high } = estimate;
  const at = (value: number): number => Math.max(0, value) * 100;
  return (
    <div aria-hidden>
      <div className="kappa-bar">
        {kappa !== null && low !== null && high !== null && (
          <>
            <span className="kappa-range" style={{ left: `${at(low)}%`, right: `${100 - at(high)}%` }} />
            <span className="kappa-point" style={{ left: `${at(kappa)}%` }} />
          </>
        )}
      </div>
      {captions && (
        <div className="kappa-captions soft">
          <span>0 guessing</span>
          <span>1 perfect</span>
        </div>
      )}
    </div>
  );
}
