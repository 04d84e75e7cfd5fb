import type { Rubric, Value } from "../api/types";

export const typeNames: Record<Rubric["type"], string> = {
  yes_no: "Yes or no",
  scale: "Scale",
  multi_select: "Multi-select",
  text: "Text",
  number: "Number",
};

export const hasKappa = ({ type, measure }: Rubric & { measure?: boolean }): boolean =>
  !measure && type !== "text" && type !== "number";

/** One answer that a rubric offers. For a multi-select, the value is the tag. */
export interface Choice {
  value: boolean | number | string;
  /** Its place in the rubric's answers. */
  index: number;
  name: string;
  meaning: string;
  key?: string;
}

/** The answers in the rubric's own order: no then yes, or the lowest level first. */
export function choicesOf({ type, min = 0, answers = [] }: Rubric): Choice[] {
  return answers.map(({ name, meaning }, index) => {
    if (type === "yes_no") return { value: index === 1, index, name, meaning, key: index === 1 ? "y" : "n" };
    if (type === "multi_select")
      return { value: name, index, name, meaning, key: index < 9 ? `${index + 1}` : undefined };
    const level = min + index;
    const keyed = min >= 0 && answers.length <= 10 && min + answers.length <= 11;
    return { value: level, index, name, meaning, key: keyed ? `${level % 10}` : undefined };
  });
}

export function choiceName({ value, name }: Choice): string {
  return typeof value === "number" ? [value, name].filter((part) => part !== "").join(" · ") : name;
}

const tagsOf = (value: Value): string[] => (Array.isArray(value) ? value : []);

export function isChosen(choice: Choice, value: Value): boolean {
  return typeof choice.value === "string" ? tagsOf(value).includes(choice.value) : choice.value === value;
}

/** The answer after a tag is switched. Taking the last one away clears the label: "none apply" is said on purpose. */
export function toggleTag(value: Value, tag: string): Value {
  const tags = tagsOf(value);
  const next = tags.includes(tag) ? tags.filter((t) => t !== tag) : [...tags, tag];
  return next.length > 0 ? next : null;
}

export function answerText(value: Value): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) return value.join(", ") || "None";
  return String(value ?? "");
}

export function rubricOf({ type, question, guidance, min, answers }: Rubric): Rubric {
  return { type, question, guidance, min, answers };
}
