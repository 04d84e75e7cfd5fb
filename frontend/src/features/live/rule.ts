import type { Contents } from "../../api/state";
import type { Automation, Criterion } from "../../api/types";
import { inWords } from "../../components/fields";
import { count, measure } from "../../ui/format";

export type Line = NonNullable<Automation["line"]>;

/** What an alert on an evaluator watches, or with 0 on failed calls. */
export function figureOf(evaluatorID: number, catalog: Contents): { name: string; type: Criterion["type"] } {
  const evaluator = catalog.evaluators.find(({ id }) => id === evaluatorID);
  const criterion = catalog.criteria.find(({ id }) => id === evaluator?.criterion_id);
  if (!criterion) return { name: "the share of calls that fail", type: "yes_no" };
  const by = evaluator?.name === criterion.name ? "" : ` by ${evaluator?.name}`;
  return {
    name: `the ${criterion.type === "yes_no" ? "pass rate" : "mean"} of ${criterion.name}${by}`,
    type: criterion.type,
  };
}

export function windowText(minutes: number): string {
  const [n, unit] =
    minutes % 1440 === 0 ? [minutes / 1440, "day"] : minutes % 60 === 0 ? [minutes / 60, "hour"] : [minutes, "minute"];
  return n === 1 ? unit : count(n, unit);
}

function lineInWords({ evaluator_id, above, value, minutes }: Line, catalog: Contents): string {
  const { name, type } = figureOf(evaluator_id, catalog);
  const at = type === "yes_no" ? `${measure(100 * value)}%` : measure(value);
  return `Alerts when ${name} is ${above ? "above" : "below"} ${at} over the last ${windowText(minutes)}`;
}

/** An automation in one sentence. */
export function ruleInWords(a: Automation, catalog: Contents): string {
  const each = a.whole_sessions ? "each session" : "each record";
  const people = a.annotators?.join(", ");
  const evaluators = catalog.evaluators.filter(({ id }) => a.evaluators?.includes(id)).map(({ name }) => name);
  const what = {
    dataset: `Adds to the dataset “${a.dataset}” ${each}`,
    batch: `Hands to ${people} ${each}`,
    evaluators: `Scores with ${evaluators.join(", ")} ${each}`,
    webhook: `Tells ${a.webhook} of ${each}`,
    spot_check: `Every ${a.every}, hands to ${people} ${count(a.size ?? 0, "random record")}`,
    alert: a.line && lineInWords(a.line, catalog),
  }[a.action];
  const where = inWords(a.filter ?? {}, catalog);
  return `${what}${where && ` where ${where}`}${a.webhook && a.action !== "webhook" ? `, and tells ${a.webhook}` : ""}.`;
}
