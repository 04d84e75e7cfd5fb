import { useMutation } from "@tanstack/react-query";
import { FileDown } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { call, download, type Input } from "../../api/client";
import { useData } from "../../api/queries";
import { useAppState, useCatalog } from "../../api/state";
import type { Scope } from "../../api/types";
import { NoItems } from "../../components/commands";
import { ScopePicker, useScopeFilters } from "../../components/ScopePicker";
import { Button } from "../../ui/Button";
import { count } from "../../ui/format";
import { Column, Page } from "../../ui/Page";
import "./export.css";

type Format = Input<"window/export">["format"];

const formats: [Format, name: string, purpose: string][] = [
  [
    "xlsx",
    "Review workbook",
    "For a manager or a reviewer: a one-page summary, the criteria, each judge's prompt, the disagreements, and every item with its ground truth, score and rationale.",
  ],
  ["csv", "Table", "One row for each item, with a column for each annotator and evaluator."],
  ["jsonl", "JSON Lines", "For programs, or another benchmark: every label and score that was ever given."],
];

export function Export(): ReactNode {
  const { window: inWindow, benchmark } = useAppState();
  const { inventory } = useCatalog();
  const [format, setFormat] = useState<Format>("xlsx");
  const [scope, setScope] = useState<Scope>({});
  const { data: items } = useData("items/count", { all: useScopeFilters(scope) }, { keep: true });
  const save = useMutation({
    mutationFn: async () => {
      if (!inWindow)
        return download(`${benchmark?.name}.${format}`, "export", {
          format,
          dataset: scope.dataset ?? "",
          split: scope.split ?? "",
          slice: scope.slice ?? "",
        });
      const { path } = await call("window/export", { format, ...scope });
      if (path) toast.success("Saved", { description: path });
    },
  });
  return (
    <Page title="Export">
      {inventory.items === 0 ? (
        <NoItems />
      ) : (
        <Column narrow>
          <fieldset className="stack" aria-label="Format">
            {formats.map(([value, name, purpose]) => (
              <label className="card export-format" key={value}>
                <input type="radio" name="format" checked={format === value} onChange={() => setFormat(value)} />
                <span>
                  <strong>{name}</strong> <span className="soft">.{value}</span>
                  <br />
                  <span className="soft">{purpose}</span>
                </span>
              </label>
            ))}
          </fieldset>
          <div className="row">
            <ScopePicker scope={scope} onChange={setScope} />
            <span className="soft grow">{items !== undefined && count(items, "item")}</span>
            <Button
              autoFocus
              look="primary"
              icon={FileDown}
              busy={save.isPending}
              disabled={items === 0}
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
