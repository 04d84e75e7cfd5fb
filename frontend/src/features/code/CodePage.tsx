import { useQuery } from "@tanstack/react-query";
import { Navigate, useSearch } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { call, shown } from "../../api/client";
import { useCodeHelp } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { CodeDraft, CodeHelp } from "../../api/types";
import { NoItems } from "../../components/commands";
import { Page, Waiting } from "../../ui/Page";
import { Bench } from "./Bench";
import { Starters } from "./Starters";
import { useCodeDraft } from "./useCodeDraft";
import "./code.css";

/** Where a code evaluator is written, tested and put in use. */
export function CodePage(): ReactNode {
  const { evaluators, inventory } = useCatalog();
  const { evaluator: id = 0, criterion } = useSearch({ from: "/align/code" });
  const help = useCodeHelp();
  // The editor owns the draft from here on, so it is read once for each visit.
  const kept = useQuery({
    queryKey: ["draft", shown.benchmark, id],
    queryFn: () => call("code/draft", { id }),
    gcTime: 0,
  });
  const evaluator = evaluators.find((e) => e.id === id);
  const { code, embedder } = evaluator?.in_use ?? {};
  const saved = evaluator &&
    code && { evaluator_id: id, criterion_id: evaluator.criterion_id, name: evaluator.name, code, embedder };
  if (id && !saved) return <Navigate to="/align" />;
  if (inventory.items === 0 || !help.data || !kept.data) {
    return (
      <Page title="Code evaluator">
        {inventory.items === 0 ? <NoItems /> : <Waiting error={help.error ?? kept.error} />}
      </Page>
    );
  }
  return <Writing key={id} help={help.data} criterion={criterion} saved={saved} kept={kept.data.draft} />;
}

interface WritingProps {
  help: CodeHelp;
  criterion?: number;
  saved?: CodeDraft;
  kept?: CodeDraft;
}

function Writing({ help, criterion, saved, kept }: WritingProps): ReactNode {
  const { draft, ...writer } = useCodeDraft(saved, kept);
  if (!draft) return <Starters templates={help.templates} criterion={criterion} onStart={writer.set} />;
  return <Bench help={help} draft={draft} writer={writer} />;
}
