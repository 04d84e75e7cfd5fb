import type { ReactNode } from "react";
import { inDataset, inSlice, inSplit } from "../api/filters";
import { useCatalog } from "../api/state";
import type { Filter, Scope } from "../api/types";
import { Select } from "../ui/Field";

export const splitOptions = [
  ["train", "Train split"],
  ["valid", "Valid split"],
  ["test", "Test split"],
] as const;

interface ScopePickerProps {
  scope: Scope;
  noDataset?: boolean;
  onChange: (scope: Scope) => void;
}

export function ScopePicker({ scope, noDataset, onChange }: ScopePickerProps): ReactNode {
  const { datasets, active } = useCatalog();
  return (
    <>
      {datasets.length > 1 && !noDataset && (
        <Select
          aria-label="Dataset"
          value={scope.dataset ?? ""}
          options={[["", "All datasets"], ...datasets.map(({ name }) => [name, name] as const)]}
          onChange={(dataset) => onChange({ ...scope, dataset })}
        />
      )}
      {active.slices.length > 0 && (
        <Select
          aria-label="Slice"
          value={scope.slice ?? ""}
          options={[["", "All slices"], ...active.slices.map(({ name }) => [name, name] as const)]}
          onChange={(slice) => onChange({ ...scope, slice })}
        />
      )}
      <Select
        aria-label="Split"
        value={scope.split ?? ""}
        options={[["", "All splits"], ...splitOptions]}
        onChange={(split) => onChange({ ...scope, split })}
      />
    </>
  );
}

/** A scope as the Data screen's conditions. */
export function useScopeFilters({ dataset, slice, split }: Scope): Filter[] {
  const { datasets, slices } = useCatalog();
  return [
    ...datasets.filter(({ name }) => name === dataset).map(({ id }) => inDataset(id)),
    ...slices.filter(({ name }) => name === slice).map(({ id }) => inSlice(id)),
    ...(split ? [inSplit(split)] : []),
  ];
}
