import { abstained, disagrees, exists, failed, hasTag, inSlice, inSplit, is, not } from "../api/filters";
import type { Contents } from "../api/state";
import type { Criterion, Filter, Operand } from "../api/types";
import { targetName } from "./code";
import { answerText, choiceName, choicesOf, hasKappa } from "./rubric";
import { splitOptions } from "./ScopePicker";

/** One thing that can be asked of a field. It is a whole filter, or needs a typed value. */
export interface Test {
  name: string;
  filter: (typed: string) => Filter;
  needs?: "text" | "number";
}

interface FilterField {
  name: string;
  tests: Test[];
}

const liveDataset = "Live traffic";

const fixed = (name: string, filter: Filter): Test => ({ name, filter: () => filter });

function searchTests(operand: Operand): Test[] {
  return [
    { name: "contains", needs: "text", filter: (value) => ({ ...operand, op: "contains", value }) },
    { name: "does not contain", needs: "text", filter: (value) => not({ ...operand, op: "contains", value }) },
    {
      name: "matches the regular expression",
      needs: "text",
      filter: (value) => ({ ...operand, op: "matches", value }),
    },
  ];
}

function typedTests(operand: Operand): Test[] {
  return [
    ...searchTests(operand),
    { name: "is", needs: "text", filter: (value) => is(operand, value) },
    {
      name: "has more characters than",
      needs: "number",
      filter: (n) => ({ ...operand, op: "longer_than", value: Number(n) }),
    },
    {
      name: "has fewer characters than",
      needs: "number",
      filter: (n) => ({ ...operand, op: "shorter_than", value: Number(n) }),
    },
    ...rangeTests(operand),
    fixed("is missing", not(exists(operand))),
  ];
}

function rangeTests(operand: Operand): Test[] {
  return [
    { name: "is at least", needs: "number", filter: (n) => ({ ...operand, op: "at_least", value: Number(n) }) },
    { name: "is at most", needs: "number", filter: (n) => ({ ...operand, op: "at_most", value: Number(n) }) },
  ];
}

function answerTests(criterion: Criterion, operand: Operand): Test[] {
  return [
    ...choicesOf(criterion).map((choice) =>
      typeof choice.value === "string"
        ? fixed(`has ${choice.value}`, hasTag(operand, choice.value))
        : fixed(`is ${choiceName(choice)}`, is(operand, choice.value)),
    ),
    ...(criterion.type === "scale" || criterion.type === "number" ? rangeTests(operand) : []),
    fixed("is given", exists(operand)),
    fixed("is missing", not(exists(operand))),
  ];
}

/** All that the filter menu offers for a benchmark. */
export function filterFields(catalog: Contents): FilterField[] {
  const named = (operand: Operand, tests: Test[]): FilterField => ({ name: operandName(operand, catalog), tests });
  const typed = (operand: Operand): FilterField => named(operand, typedTests(operand));
  const ofPart = (part: string, field: "input" | "metadata" | "reference"): FilterField[] =>
    catalog.inventory.fields.filter((f) => f.part === part).map(({ name }) => typed({ field, name }));
  const targets = catalog.inventory.fields.filter(({ part }) => part === "target");
  return [
    ...catalog.active.criteria.flatMap((criterion) => {
      const truth: Operand = { field: "truth", criterion: criterion.id };
      const tie = hasKappa(criterion)
        ? [fixed("is unsettled", exists({ field: "unsettled", criterion: criterion.id }))]
        : [];
      return [
        ...(criterion.measure ? [] : [named(truth, [...answerTests(criterion, truth), ...tie])]),
        ...catalog.active.evaluators
          .filter((e) => e.criterion_id === criterion.id)
          .map(({ in_use: { id: version, code } }) => {
            const score: Operand = { field: "score", version };
            const against = [
              fixed("disagrees", disagrees(version)),
              fixed("agrees", is({ field: "distance", version }, 0)),
            ];
            return named(score, [
              ...(hasKappa(criterion) ? against : []),
              ...answerTests(criterion, score),
              ...(code ? [fixed("abstained", abstained(version))] : []),
              fixed("failed", failed(version)),
            ]);
          }),
      ];
    }),
    typed({ field: "output" }),
    ...ofPart("inputs", "input"),
    ...catalog.inventory.fields
      .filter(({ part }) => part === "history")
      .map(() =>
        named({ field: "history" }, [
          ...searchTests({ field: "history" }),
          fixed("is given", exists({ field: "history" })),
          fixed("is missing", not(exists({ field: "history" }))),
        ]),
      ),
    { name: "Any text", tests: searchTests({ field: "anything" }) },
    ...ofPart("reference_output", "reference"),
    ...ofPart("metadata", "metadata"),
    {
      name: "Dataset",
      tests: catalog.datasets.map(({ id, name }) => fixed(`is ${name}`, is({ field: "dataset" }, id))),
    },
    ...(targets.length > 0
      ? [
          {
            name: "Target",
            tests: targets.map(({ name }) => fixed(`is ${targetName(name)}`, is({ field: "target" }, name))),
          },
        ]
      : []),
    ...(catalog.datasets.some(({ name }) => name === liveDataset)
      ? [
          {
            name: "Step",
            tests: ["completion", "trace", "tool", "session"].map((kind) =>
              fixed(`is a ${kind}`, is({ field: "step" }, kind)),
            ),
          },
        ]
      : []),
    ...(catalog.active.slices.length > 0
      ? [
          {
            name: "Slice",
            tests: catalog.active.slices.flatMap(({ id, name }) => [
              fixed(`is ${name}`, inSlice(id)),
              fixed(`is not ${name}`, not(inSlice(id))),
            ]),
          },
        ]
      : []),
    {
      name: "Origin",
      tests: [
        fixed("is synthetic", exists({ field: "synthetic" })),
        fixed("is not synthetic", not(exists({ field: "synthetic" }))),
      ],
    },
    { name: "Split", tests: splitOptions.map(([split]) => fixed(`is ${split}`, inSplit(split))) },
    typed({ field: "id" }),
    typed({ field: "case" }),
  ];
}

function operandName({ field = "anything", name, criterion, version }: Operand, catalog: Contents): string {
  const evaluator = catalog.evaluators.find((e) => e.in_use.id === version);
  const about = catalog.criteria.find((c) => c.id === (criterion ?? evaluator?.criterion_id))?.name;
  if (version && about === evaluator?.name && about) return about;
  if (version) return evaluator ? `${about}: ${evaluator.name}` : "An earlier version";
  if (criterion) return `${about}: ${field === "blind_truth" ? "blind ground truth" : "ground truth"}`;
  if (field === "anything") return "Any text";
  return name || field.charAt(0).toUpperCase() + field.slice(1);
}

const verbs: Record<NonNullable<Filter["op"]>, [plain: string, negated: string]> = {
  is: ["is", "is not"],
  contains: ["contains", "does not contain"],
  matches: ["matches", "does not match"],
  longer_than: ["has more characters than", "has no more characters than"],
  shorter_than: ["has fewer characters than", "has no fewer characters than"],
  one_of: ["is one of", "is none of"],
  has_tag: ["has", "lacks"],
  at_least: ["is at least", "is not at least"],
  at_most: ["is at most", "is not at most"],
  exists: ["is given", "is missing"],
};

/** A condition in words. */
export function inWords(filter: Filter, catalog: Contents): string {
  if (filter.all ?? filter.any)
    return (filter.all ?? filter.any ?? []).map((part) => inWords(part, catalog)).join(filter.all ? ", and " : ", or ");
  if (Object.keys(filter).length === 0) return "";
  const { field, op = "exists", value, ...operand } = filter.not ?? filter;
  const subject = operandName({ field, ...operand }, catalog);
  if (field === "distance") return `${subject} ${op === "is" ? "agrees" : "disagrees"}`;
  if (field === "error") return `${subject} failed`;
  if (field === "synthetic") return filter.not ? "Not synthetic" : "Synthetic";
  if (field === "abstained") return `${subject} abstained`;
  if (field === "unsettled") return `${subject} is unsettled`;
  const shown =
    field === "dataset" || field === "slice"
      ? catalog[`${field}s`].find(({ id }) => id === value)?.name
      : answerText(value);
  return `${subject} ${verbs[op][filter.not ? 1 : 0]} ${shown}`.trim();
}
