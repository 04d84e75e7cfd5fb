import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { Archive, ArchiveRestore, ArrowDown, ArrowUp, Pencil, Plus } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { toast } from "sonner";
import { labelled } from "../../api/filters";
import { useAction } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Criterion } from "../../api/types";
import { AppliesTo, CriterionName } from "../../components/Answer";
import { AddCode, NoCriteria } from "../../components/commands";
import { choiceName, choicesOf, typeNames } from "../../components/rubric";
import { Button, IconButton } from "../../ui/Button";
import { whole } from "../../ui/format";
import { Badge } from "../../ui/Notice";
import { Column, Page } from "../../ui/Page";
import { CriterionDialog } from "./CriterionDialog";
import "./criteria.css";

export function Criteria(): ReactNode {
  const { criteria, active } = useCatalog();
  const navigate = useNavigate();
  const { edit: editing } = useSearch({ from: "/criteria" });
  const open = (edit?: number | "new"): unknown => navigate({ to: "/criteria", search: { edit }, replace: true });
  const edit = useAction("criteria/edit");
  const order = useAction("criteria/order");
  const ids = active.criteria.map(({ id }) => id);
  const archived = criteria.filter((c) => c.archived);
  const restore = ({ id }: Criterion): void => edit.mutate({ id, archived: false });
  const archive = (criterion: Criterion): void => {
    const action = { label: "Undo", onClick: () => restore(criterion) };
    const onSuccess = (): unknown => toast(`Archived “${criterion.name}”. Its labels are kept.`, { action });
    edit.mutate({ id: criterion.id, archived: true }, { onSuccess });
  };

  return (
    <Page
      title="Criteria"
      tools={
        criteria.length > 0 && (
          <>
            <span className="grow" />
            <AddCode />
            <Button look="primary" icon={Plus} onClick={() => open("new")}>
              Add a criterion
            </Button>
          </>
        )
      }
    >
      {criteria.length === 0 ? (
        <NoCriteria />
      ) : (
        <Column>
          {active.criteria.map((criterion, i) => {
            const move = (to: number) => (): void =>
              order.mutate({ ids: ids.toSpliced(i, 1).toSpliced(to, 0, criterion.id) });
            return (
              <CriterionCard key={criterion.id} criterion={criterion}>
                <IconButton icon={ArrowUp} label="Move up" disabled={i === 0} onClick={move(i - 1)} />
                <IconButton icon={ArrowDown} label="Move down" disabled={i === ids.length - 1} onClick={move(i + 1)} />
                <IconButton icon={Archive} label="Archive" onClick={() => archive(criterion)} />
                <Button icon={Pencil} onClick={() => open(criterion.id)}>
                  Edit
                </Button>
              </CriterionCard>
            );
          })}
          {archived.length > 0 && <h2 className="eyebrow">Archived</h2>}
          {archived.map((criterion) => (
            <div className="row" key={criterion.id}>
              <CriterionName criterion={criterion} />
              <span className="soft clip grow">{criterion.question}</span>
              <Button icon={ArchiveRestore} onClick={() => restore(criterion)}>
                Restore
              </Button>
            </div>
          ))}
        </Column>
      )}
      {editing && <CriterionDialog criterion={criteria.find(({ id }) => id === editing)} onClose={() => open()} />}
    </Page>
  );
}

function CriterionCard({ criterion, children }: { criterion: Criterion; children: ReactNode }): ReactNode {
  const catalog = useCatalog();
  const { id, question, guidance, type } = criterion;
  const evaluators = catalog.active.evaluators.filter((e) => e.criterion_id === id);
  const choices = type === "yes_no" ? choicesOf(criterion).toReversed() : choicesOf(criterion);
  return (
    <section className="card criterion stack" aria-label={criterion.name}>
      <div>
        <header className="row">
          <h2 className="row">
            <CriterionName criterion={criterion} />
          </h2>
          <Badge>{criterion.measure ? "Measure" : typeNames[type]}</Badge>
          <AppliesTo criterion={criterion} />
          <span className="grow" />
          {children}
        </header>
        <p>{question}</p>
        {guidance && <p className="soft">{guidance}</p>}
      </div>
      {choices.some(({ meaning }) => meaning) ? (
        <dl className="pairs">
          {choices.map((choice) => (
            <Fragment key={choice.index}>
              <dt className="answer">{choiceName(choice)}</dt>
              <dd className="soft">{choice.meaning}</dd>
            </Fragment>
          ))}
        </dl>
      ) : (
        type !== "yes_no" && choices.length > 0 && <p className="soft">{choices.map(choiceName).join(", ")}</p>
      )}
      <footer className="row small">
        {!criterion.measure && (
          <>
            <Link className="soft quiet-link" to="/data" search={{ where: [labelled(id)] }}>
              {whole(catalog.labelled[id] ?? 0)} labelled
            </Link>
            <Link className="link" to="/label" search={{ criteria: [id] }}>
              Label items
            </Link>
          </>
        )}
        <Link className="link clip" to="/align" search={{ criterion: id }}>
          {criterion.measure
            ? "Scores and code"
            : evaluators.length > 0
              ? `Evaluators: ${evaluators.map(({ name }) => name).join(", ")}`
              : "Add a judge"}
        </Link>
      </footer>
    </section>
  );
}
