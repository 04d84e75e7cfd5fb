import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useCatalog } from "../api/state";
import type { Filter } from "../api/types";
import { inWords } from "./fields";

/** A filter's conditions, each of which a click takes away. */
export function Conditions({ where, onChange }: { where: Filter[]; onChange: (where: Filter[]) => void }): ReactNode {
  const catalog = useCatalog();
  return where.map((filter, i) => (
    <button
      type="button"
      className="badge tone-accent"
      // biome-ignore lint/suspicious/noArrayIndexKey: a condition may be there twice, and holds no state
      key={i}
      title="Remove this filter"
      onClick={() => onChange(where.toSpliced(i, 1))}
    >
      <span className="clip">{inWords(filter, catalog)}</span>
      <X />
    </button>
  ));
}
