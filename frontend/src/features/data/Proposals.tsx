import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { call, type Output } from "../../api/client";
import { refresh, useData } from "../../api/queries";
import { Button } from "../../ui/Button";
import { whole } from "../../ui/format";

/** The slices that the metadata suggests, to add one by one or an entry at a time. */
export function Proposals(): ReactNode {
  const { data: proposals = [] } = useData("slices/propose", {});
  const add = useMutation({
    mutationFn: async (chosen: Output<"slices/propose">) => {
      for (const { name, filter } of chosen) await call("slices/save", { id: 0, name, filter: { all: [filter] } });
    },
    onSettled: refresh,
  });
  if (proposals.length === 0) return null;
  return (
    <section className="card" aria-label="Proposed slices">
      <header className="row card-head">
        <h2>Proposed from the metadata</h2>
      </header>
      {[...new Set(proposals.map(({ entry }) => entry))].map((entry) => {
        const values = proposals.filter((p) => p.entry === entry);
        return (
          <div className="row card-line" key={entry}>
            <span className="answer clip proposal-entry">{entry}</span>
            <div className="row wrap grow">
              {values.map((p) => (
                <button
                  type="button"
                  className="badge tone-plain"
                  key={p.value}
                  aria-label={`Add ${p.name}`}
                  disabled={add.isPending}
                  onClick={() => add.mutate([p])}
                >
                  <Plus />
                  <span className="clip answer">{p.value}</span>
                  {`(${whole(p.items)})`}
                </button>
              ))}
            </div>
            <Button aria-label={`Add all of ${entry}`} disabled={add.isPending} onClick={() => add.mutate(values)}>
              Add all
            </Button>
          </div>
        );
      })}
    </section>
  );
}
