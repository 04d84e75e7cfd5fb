import type { Filter, Operand, Value } from "./types";

export const is = (operand: Operand, value: Value): Filter => ({ ...operand, op: "is", value });
export const exists = (operand: Operand): Filter => ({ ...operand, op: "exists" });
export const hasTag = (operand: Operand, tag: string): Filter => ({ ...operand, op: "has_tag", value: tag });
export const not = (filter: Filter): Filter => ({ not: filter });
export const inSplit = (split: string): Filter => is({ field: "split" }, split);
export const inDataset = (id: number): Filter => is({ field: "dataset" }, id);
export const inSlice = (id: number): Filter => is({ field: "slice" }, id);
export const disagrees = (version: number): Filter => ({ field: "distance", version, op: "at_least", value: 1 });
export const agrees = (version: number): Filter => ({ field: "distance", version, op: "at_most", value: 0 });
export const oneOf = (ids: number[]): Filter => ({ field: "item", op: "one_of", value: ids });
export const failed = (version: number): Filter => exists({ field: "error", version });
export const abstained = (version: number): Filter => exists({ field: "abstained", version });
export const labelled = (criterion: number): Filter => exists({ field: "truth", criterion });

/** The items whose labels a headline figure may rest on. */
export function blindLabelled(criterion: number, split?: string): Filter[] {
  return [exists({ field: "blind_truth", criterion }), ...(split ? [inSplit(split)] : [])];
}
