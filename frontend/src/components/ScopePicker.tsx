import type { ReactNode } from "react";
import { inSplit, is } from "../api/filters";
import { useCatalog } from "../api/state";
import type { Filter, Scope } from "../api/types";
import { Select } from "../ui/Field";

export const splitOptions = [
  ["train", "Train split"],
  ["valid", "Valid split"],
  ["test", "Test split"],
] as const;

export function ScopePicker({ scope, onChange }: { scope: Scope; onChange: (scope: Scope) => void }): ReactNode {
  const { datasets } = useCatalog();
  return (
    <>
      {datasets.length > 1 && (
        <Select
          aria-label="Dataset"
          value={scope.dataset ?? ""}
          options={[["", "All datasets"], ...datasets.map(({ name }) => [name, name] as const)]}
          onChange={(dataset) => onChange({ ...scope, dataset })}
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
export function useScopeFilters({ dataset, split }: Scope): Filter[] {
  const id = useCatalog().datasets.find(({ name }) => name === dataset)?.id;
  return [...(id ? [is({ field: "dataset" }, id)] : []), ...(split ? [inSplit(split)] : [])];
}
