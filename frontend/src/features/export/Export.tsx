import { useMutation } from "@tanstack/react-query";
import { FileDown } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { call, download, type Input } from "../../api/client";
import { inDataset, inSlice, inSplit } from "../../api/filters";
import { useData } from "../../api/queries";
import { useAppState, useCatalog } from "../../api/state";
import { NoItems } from "../../components/commands";
import { Button } from "../../ui/Button";
import { Checkbox } from "../../ui/Field";
import { count } from "../../ui/format";
import { Column, Page } from "../../ui/Page";
import { Choices } from "./Choices";
import "./export.css";

type Wanted = Input<"window/export">;

const formats: [Wanted["format"], name: string, purpose: string][] = [
  ["xlsx", "Review workbook", "For a manager: a one-page summary, the evidence, and columns for corrections."],
  ["json", "Portable benchmark", "For git or another computer: criteria, evaluators, slices and prompts."],
  ["csv", "Table", "A row for each item, with a column for each annotator and evaluator."],
  ["jsonl", "JSON Lines", "For programs: each item with every label and score that it was ever given."],
];

export function Export(): ReactNode {
  const { window: inWindow, benchmark } = useAppState();
  const { inventory, datasets, active } = useCatalog();
  const [chosen, setChosen] = useState<Wanted>({ format: "xlsx" });
  const choose = (change: Partial<Wanted>): void => setChosen({ ...chosen, ...change });
  const portable = chosen.format === "json";
  const noData = portable && (chosen.no_data || inventory.items === 0);
  const wanted: Wanted = noData
    ? { format: "json", no_data: true, hide_annotators: chosen.hide_annotators }
    : { ...chosen, no_data: false, criteria: portable ? [] : chosen.criteria };

  const all = [
    datasets.filter(({ name }) => wanted.datasets?.includes(name)).map(({ id }) => inDataset(id)),
    active.slices.filter(({ name }) => wanted.slices?.includes(name)).map(({ id }) => inSlice(id)),
    (wanted.splits ?? []).map(inSplit),
  ].map((any) => ({ any }));
  const { data: items } = useData("items/count", { all }, { keep: true });
  const save = useMutation({
    mutationFn: async () => {
      if (!inWindow) return download(`${benchmark?.name}.${wanted.format}`, "export", wanted);
      const { path } = await call("window/export", wanted);
      if (path) toast.success("Saved", { description: path });
    },
  });
  const names = (things: { name: string }[]): string[] => things.map(({ name }) => name);

  return (
    <Page title="Export">
      {inventory.items === 0 && active.criteria.length === 0 ? (
        <NoItems />
      ) : (
        <Column narrow>
          <fieldset className="export-formats" aria-label="Format">
            {formats.map(([format, name, purpose]) => (
              <label className="card export-format" key={format}>
                <input
                  type="radio"
                  name="format"
                  checked={chosen.format === format}
                  onChange={() => choose({ format })}
                />
                <span>
                  <strong>{name}</strong> <span className="soft">.{format}</span>
                  <br />
                  <span className="soft">{purpose}</span>
                </span>
              </label>
            ))}
          </fieldset>
          <section className="card export-options" aria-label="What to export">
            {portable && inventory.items > 0 && (
              <div className="export-option">
                <span className="field-label">Data</span>
                <div className="stack tight">
                  <Checkbox checked={!noData} onChange={(data) => choose({ no_data: !data })}>
                    Include items, labels, scores and test runs
                  </Checkbox>
                  {noData && <p className="soft small">A judge still holds the items that are its examples.</p>}
                </div>
              </div>
            )}
            {!noData && (
              <>
                {datasets.length > 1 && (
                  <Choices
                    label="Datasets"
                    names={names(datasets)}
                    chosen={chosen.datasets}
                    onChange={(datasets) => choose({ datasets })}
                  />
                )}
                <Choices
                  label="Splits"
                  names={["train", "valid", "test"]}
                  chosen={chosen.splits}
                  onChange={(splits) => choose({ splits })}
                />
                <Choices
                  label="Slices"
                  all="All items"
                  names={names(active.slices)}
                  chosen={chosen.slices}
                  onChange={(slices) => choose({ slices })}
                />
              </>
            )}
            {!portable && active.criteria.length > 1 && (
              <Choices
                label="Criteria"
                names={names(active.criteria)}
                chosen={chosen.criteria}
                onChange={(criteria) => choose({ criteria })}
              />
            )}
            <div className="export-option">
              <span className="field-label">Annotators</span>
              <div className="stack tight">
                <Checkbox
                  checked={chosen.hide_annotators ?? false}
                  onChange={(hide_annotators) => choose({ hide_annotators })}
                >
                  Hide their names
                </Checkbox>
                {chosen.hide_annotators && (
                  <p className="soft small">
                    They become Annotator 1, 2 and so on. A name that was typed inside a note or an item stays.
                  </p>
                )}
              </div>
            </div>
          </section>
          <div className="row">
            <span className="soft grow" role="status">
              {noData
                ? "Definitions only"
                : items === 0
                  ? "No item is in all of these"
                  : items !== undefined && count(items, "item")}
            </span>
            <Button
              autoFocus
              look="primary"
              icon={FileDown}
              busy={save.isPending}
              disabled={items === 0 && !noData}
              onClick={() => save.mutate()}
            >
              {inWindow ? "Save as…" : "Download"}
            </Button>
          </div>
        </Column>
      )}
    </Page>
  );
}
