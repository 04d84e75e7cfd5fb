import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { call } from "../../api/client";
import { useData } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { SliceDraft } from "../../api/types";
import { Button } from "../../ui/Button";
import { count, whole } from "../../ui/format";
import { Badge, Failure } from "../../ui/Notice";

const mostShown = 50;

/** The items that a draft would hold: at once for a filter, and on a sample for a function or a question. */
export function SlicePreview({ draft }: { draft: SliceDraft }): ReactNode {
  const total = useCatalog().inventory.items;
  const { data: chosen, error } = useData("items/select", { filter: draft.filter }, { keep: true });
  const trial = useMutation({
    mutationFn: (tried: SliceDraft) => call("slices/try", tried),
    meta: { showsError: true },
  });
  const definition = (d?: SliceDraft): string => JSON.stringify([d?.filter, d?.code, d?.question]);
  const sampled = Boolean(draft.code ?? draft.question);
  const current = sampled && definition(trial.variables) === definition(draft);
  const sorted = current ? trial.data?.toSorted((a, b) => Number(b.in) - Number(a.in)) : undefined;
  const ids = sampled ? (sorted?.map(({ item_id }) => item_id) ?? []) : (chosen?.ids.slice(0, mostShown) ?? []);
  const { data: rows = [] } = useData("items/rows", { ids, versions: [] }, { keep: true });
  const failure = sorted?.find((s) => s.error)?.error;
  return (
    <section className="stack slice-preview" aria-label="Preview">
      <div className="row">
        <h3 className="grow figures" role="status">
          {!sampled
            ? chosen && `${whole(chosen.ids.length)} of ${count(total, "item")}`
            : sorted
              ? `${sorted.filter((s) => s.in).length} of ${count(sorted.length, "sampled item")}`
              : "Preview"}
        </h3>
        {sampled && (
          <Button icon={Play} busy={trial.isPending} onClick={() => trial.mutate(draft)}>
            Try on a sample
          </Button>
        )}
      </div>
      <Failure error={error ?? (current ? trial.error : null) ?? (failure ? new Error(failure) : null)} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="scroll grow" tabIndex={0}>
        {rows.map(({ id, input, output }) => {
          const answer = sorted?.find((s) => s.item_id === id);
          return (
            <div className="row" key={id}>
              <div className="source grow small">
                <span className="clip soft">{input}</span>
                <span className="clip">{output}</span>
              </div>
              {answer && (
                <Badge tone={answer.error ? "bad" : answer.in ? "accent" : "plain"}>
                  {answer.error ? "Error" : answer.in ? "In" : "Out"}
                </Badge>
              )}
            </div>
          );
        })}
      </div>
    </section>
  );
}
