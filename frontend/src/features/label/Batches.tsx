import { useMutation } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Archive, ArchiveRestore, Check, FileDown, FileUp, Link2, Tag, Undo2, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { call, download } from "../../api/client";
import { useAction, useData } from "../../api/queries";
import { useAppState, useCatalog } from "../../api/state";
import type { Batch } from "../../api/types";
import { CollectDialog } from "../../components/CollectDialog";
import { useCommand } from "../../components/commands";
import { Button, IconButton } from "../../ui/Button";
import { count, whole } from "../../ui/format";
import { Badge } from "../../ui/Notice";
import { Column, Empty, Page, Waiting } from "../../ui/Page";
import { LabelTabs } from "./LabelTabs";
import { ShareDialog } from "./ShareDialog";
import "./batches.css";

export function Batches(): ReactNode {
  const { data: batches, error } = useData("batches/list", {});
  const command = useCommand();
  const [dialog, setDialog] = useState<"collect" | "share">();
  const close = (): void => setDialog(undefined);
  const collect = (
    <Button look="primary" icon={Users} onClick={() => setDialog("collect")}>
      Collect ground truth
    </Button>
  );
  return (
    <Page
      title="Label"
      tools={
        <>
          <LabelTabs />
          <span className="grow" />
          {batches && batches.length > 0 && (
            <>
              <Button icon={FileUp} onClick={() => command("import")}>
                Import a returned workbook
              </Button>
              <Button icon={Link2} onClick={() => setDialog("share")}>
                Share by link
              </Button>
              {collect}
            </>
          )}
        </>
      }
    >
      {!batches && <Waiting error={error} />}
      {batches?.length === 0 && (
        <Empty icon={Users} title="Get labels from your experts" actions={collect}>
          A batch hands items to annotators, who answer here, in a spreadsheet or by a link, with nothing to install.
          You see where they differ before their answers count.
        </Empty>
      )}
      {batches && batches.length > 0 && (
        <Column>
          {batches
            .toSorted((a, b) => Number(a.archived) - Number(b.archived))
            .map((batch) => (
              <BatchCard key={batch.id} batch={batch} />
            ))}
        </Column>
      )}
      {dialog === "collect" && <CollectDialog onClose={close} />}
      {dialog === "share" && <ShareDialog batches={batches ?? []} onClose={close} />}
    </Page>
  );
}

function BatchCard({ batch }: { batch: Batch }): ReactNode {
  const { id, name, committed, archived } = batch;
  const asked = useCatalog()
    .criteria.filter((c) => batch.criteria.includes(c.id))
    .map((c) => c.name);
  const archive = useAction("batches/archive");
  const undo = useAction("batches/undo");
  return (
    <section className="card batch" aria-label={name}>
      <header className="row">
        <h2 className="clip">{name}</h2>
        {committed && (
          <Badge tone="good" icon={Check}>
            Committed
          </Badge>
        )}
        {archived && <Badge>Archived</Badge>}
        <span className="soft clip grow">
          {`${count(batch.items, "item")} · ${[...asked, ...(batch.golden ? ["golden responses"] : [])].join(", ")}`}
        </span>
        {committed && !archived && (
          <Button look="ghost" icon={Undo2} busy={undo.isPending} onClick={() => undo.mutate({ id })}>
            Undo the commit
          </Button>
        )}
        {!archived && (
          <Link className="button" to="/label/settle" search={{ batch: id }}>
            {committed ? "See conflicts" : "Review and commit"}
          </Link>
        )}
        <IconButton
          icon={archived ? ArchiveRestore : Archive}
          label={archived ? "Restore" : "Archive"}
          onClick={() => archive.mutate({ id, archived: !archived })}
        />
      </header>
      {!archived && batch.members.map((member) => <MemberRow key={member.annotator} batch={batch} member={member} />)}
    </section>
  );
}

function MemberRow({ batch, member }: { batch: Batch; member: Batch["members"][number] }): ReactNode {
  const { annotator, done, assigned, skipped, unclear } = member;
  const inWindow = useAppState().window;
  const save = useMutation({
    mutationFn: async () => {
      if (!inWindow) return download(`${batch.name} for ${annotator}.xlsx`, "sheet", { batch_id: batch.id, annotator });
      const { path } = await call("window/sheet", { batch_id: batch.id, annotator });
      if (path) toast.success("Saved", { description: path });
    },
  });
  const facts = [
    `${whole(done)} of ${whole(assigned)}`,
    skipped > 0 && `${whole(skipped)} skipped`,
    unclear > 0 && `${whole(unclear)} unclear`,
  ];
  return (
    <div className="member">
      <span className="answer clip">{annotator}</span>
      <progress aria-label={`Items that ${annotator} has done`} value={done} max={assigned || 1} />
      <span className="soft figures">{facts.filter(Boolean).join(" · ")}</span>
      {!batch.committed && (
        <div className="row">
          <Link
            className="button ghost"
            to="/label/desk"
            search={{ batch: batch.id, annotator }}
            aria-label={`Label here as ${annotator}`}
          >
            <Tag />
            Label here
          </Link>
          <Button
            look="ghost"
            icon={FileDown}
            aria-label={`Workbook for ${annotator}`}
            busy={save.isPending}
            onClick={() => save.mutate()}
          >
            Workbook
          </Button>
        </div>
      )}
    </div>
  );
}
