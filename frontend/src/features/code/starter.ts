import { call } from "../../api/client";
import type { Code, CodeTemplate, Criterion } from "../../api/types";

/** A check's code in a language, as code of the user's own. */
export async function written(code: Code, check: Code["check"], language: Code["language"]): Promise<Code> {
  const { source, problem } = await call("code/preview", { ...code, check, language });
  if (problem) throw new Error(problem);
  return { ...code, check: undefined, language, source };
}

export function canAnswer({ type, measure }: Criterion, result: Code["result"]): boolean {
  return !measure && (type === "yes_no" || (result === "float" && (type === "scale" || type === "number")));
}

/** Code with the thresholds that a criterion takes: one for yes or no, and none until asked for a scale. */
export function suitedTo(code: Code, criterion?: Criterion, template?: CodeTemplate): Code {
  const needs = criterion && !criterion.measure && code.result === "float" ? (criterion.answers?.length ?? 0) - 1 : 0;
  if (code.thresholds?.length === needs) return code;
  const one = needs === 1 && criterion?.type === "yes_no";
  return {
    ...code,
    thresholds: one ? [0.5] : undefined,
    lower_is_better: (one && template?.lower_is_better) || undefined,
  };
}
