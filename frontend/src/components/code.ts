import type { Code, Criterion } from "../api/types";
import { answerText, choicesOf } from "./rubric";

export const referenceNotice =
  "It reads the reference, so it runs on datasets and test runs only, never on live traffic.";

/** "agent:booking" as people read it. */
export const targetName = (target: string): string =>
  target.replace(/^(.)(\w+):/, (_, first: string, rest: string) => `${first.toUpperCase()}${rest} `);

/** A float's thresholds in words. */
export function ruleOf({ thresholds = [], lower_is_better }: Code, criterion: Criterion): string {
  const choices = choicesOf(criterion);
  return thresholds
    .map((at, i) => `${answerText(choices[i + 1]?.value)} at ${at} or ${lower_is_better ? "less" : "more"}`)
    .join("; ");
}
