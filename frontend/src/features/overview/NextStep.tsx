import { Link, type LinkProps } from "@tanstack/react-router";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { useData } from "../../api/queries";
import { type Contents, isLive, useAppState, useCatalog } from "../../api/state";
import type { Standing, WeakSpot } from "../../api/types";
import { hasKappa } from "../../components/rubric";
import { labelsForTrust, spotCheck } from "../../components/Trust";
import { itemsOfSpot } from "../../components/WeakSpots";

/** With fewer labels, any judge's interval is too wide to act on. */
const firstLabels = 30;

interface Step {
  title: string;
  reason: string;
  action: string;
  link: LinkProps;
}

/** The first thing that a criterion lacks, with how early that comes in the work. */
function stepFor({ criterion, labelled, results }: Standing, items: number): [rank: number, Step] | undefined {
  const { id, name } = criterion;
  const label = { action: "Label items", link: { to: "/label", search: { criteria: [id] } } } as const;
  const best = results.toSorted((a, b) => (b.low ?? -2) - (a.low ?? -2))[0];
  const align = { to: "/align", search: { criterion: id, evaluator: best?.evaluator_id } } as const;
  if (labelled < Math.min(firstLabels, items)) {
    const reason = `A judge is checked against your answers. ${firstLabels} give a first reading, and 100 a firm one.`;
    return [labelled > 0 ? 0 : 3, { title: `Label some items for “${name}”`, reason, ...label }];
  }
  if (!best) {
    const reason = "A model on this computer answers the same question, or Assize learns it from the labels alone.";
    return [4, { title: `Add a judge for “${name}”`, reason, action: "Add a judge", link: align }];
  }
  if (best.scored + best.abstained === 0 || best.stale > 0) {
    const reason = best.stale > 0 ? "Some of its scores are stale." : "It has no scores yet.";
    return [1, { title: `Run “${best.evaluator}” on “${name}”`, reason, action: "Open it", link: align }];
  }
  const {
    next,
    reason,
    spot_checks: [unchecked],
  } = best.trust;
  if (next === "label" && labelled < items) {
    return [2, { title: `Label more items for “${name}”`, reason, action: "Label items", link: labelsForTrust(best) }];
  }
  if (next)
    return [2, { title: `Make “${best.evaluator}” trustworthy on “${name}”`, reason, action: "Open it", link: align }];
  if (unchecked) {
    const reason = `“${best.evaluator}” was checked on other items. A few blind labels show whether that carries over.`;
    return [
      2,
      {
        title: `Spot-check “${unchecked.name}”`,
        reason,
        action: "Label items",
        link: spotCheck(best, unchecked.filter),
      },
    ];
  }
}

const share: Step = {
  title: "Share the result",
  reason: "The workbook says what was measured, how good the product is and how far each evaluator can be trusted.",
  action: "Export a workbook",
  link: { to: "/export" },
};

/** What is worth doing once the evaluators are trusted. */
function onward(spot: WeakSpot | undefined, { slices, runs }: Contents["active"]): Step {
  if (spot && runs.length < 2) {
    const link = { to: "/data", search: { where: itemsOfSpot(spot) } } as const;
    return { title: `Look into “${spot.name}”`, reason: spot.sentence, action: "Open its items", link };
  }
  if (runs.length === 1) {
    const reason = "Change the product, run the same cases again, and see what got better and what broke.";
    return { title: "Test a change", reason, action: "Go to Runs", link: { to: "/runs" } };
  }
  if (slices.length === 0 && runs.length === 0) {
    const reason = "An average hides the kinds of item that go wrong. Slices show them.";
    return { title: "Find where the product is weak", reason, action: "Add slices", link: { to: "/data/slices" } };
  }
  return share;
}

export function NextStep({ standings }: { standings: Standing[] }): ReactNode {
  const { inventory, active } = useCatalog();
  const { data: [weakest] = [] } = useData("slices/weak", {});
  if (useAppState().benchmark?.jobs.some(isLive)) return null;
  const steps = standings.filter((s) => hasKappa(s.criterion)).map((s) => stepFor(s, inventory.items));
  const [, step = onward(weakest, active)] =
    steps.filter((step) => step !== undefined).toSorted(([a], [b]) => a - b)[0] ?? [];
  return (
    <section className="next-step row" aria-label="Next step">
      <div className="grow">
        <h2>{`Next: ${step.title}`}</h2>
        <p className="soft">{step.reason}</p>
      </div>
      <Link className="button primary" {...step.link}>
        {step.action}
        <ArrowRight />
      </Link>
    </section>
  );
}
