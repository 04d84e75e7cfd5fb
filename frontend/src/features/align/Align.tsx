import { useNavigate, useSearch } from "@tanstack/react-router";
import { Archive, ArchiveRestore, Ellipsis, Pencil, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Criterion, Evaluator } from "../../api/types";
import { NoCriteria, NoItems } from "../../components/commands";
import { IconButton } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { Field, Input, Select, Tabs } from "../../ui/Field";
import { Menu, MenuItem } from "../../ui/Menu";
import { Page } from "../../ui/Page";
import { Tip } from "../../ui/Tip";
import { AddJudge } from "./AddJudge";
import { JudgeEditor } from "./JudgeEditor";
import { Results } from "./Results";
import "./align.css";

/** Stands in the address for a judge that is yet to be added. */
const adding = -1;

export function Align(): ReactNode {
  const { inventory, active } = useCatalog();
  const navigate = useNavigate();
  const search = useSearch({ from: "/align" });
  const wanted = search.criterion ?? active.evaluators[0]?.criterion_id;
  const criterion = active.criteria.find(({ id }) => id === wanted) ?? active.criteria[0];
  if (inventory.items === 0 || !criterion) {
    return <Page title="Align">{inventory.items === 0 ? <NoItems /> : <NoCriteria />}</Page>;
  }
  const evaluators = active.evaluators.filter((e) => e.criterion_id === criterion.id);
  const evaluator =
    search.evaluator === adding ? undefined : (evaluators.find(({ id }) => id === search.evaluator) ?? evaluators[0]);
  const show = (evaluator: number): unknown =>
    navigate({ to: "/align", search: { criterion: criterion.id, evaluator } });

  return (
    <Page
      title="Align"
      tools={
        <>
          <Tip text={criterion.question}>
            <Select
              aria-label="Criterion"
              value={criterion.id}
              options={active.criteria.map(({ id, name }) => [id, name])}
              onChange={(id) => navigate({ to: "/align", search: { criterion: id } })}
            />
          </Tip>
          {evaluators.length > 0 && (
            <>
              <Tabs
                label="Evaluator"
                value={evaluator?.id ?? adding}
                options={evaluators.map(({ id, name }) => [id, name])}
                onChange={show}
              />
              <IconButton icon={Plus} label="Add a judge" onClick={() => show(adding)} />
            </>
          )}
          <span className="grow" />
          <More criterion={criterion} evaluator={evaluator} />
        </>
      }
    >
      {evaluator ? (
        <div className="panes" key={evaluator.id}>
          {evaluator.in_use.judge && (
            <JudgeEditor
              key={evaluator.in_use.id}
              criterion={criterion}
              evaluator={evaluator}
              judge={evaluator.in_use.judge}
            />
          )}
          <Results key={`results ${evaluator.in_use.id}`} criterion={criterion} evaluator={evaluator} />
        </div>
      ) : (
        <AddJudge criterion={criterion} onAdded={show} />
      )}
    </Page>
  );
}

function More({ criterion, evaluator }: { criterion: Criterion; evaluator?: Evaluator }): ReactNode {
  const archived = useCatalog().evaluators.filter((e) => e.archived && e.criterion_id === criterion.id);
  const [name, setName] = useState<string | null>(null);
  const edit = useAction("evaluators/edit");
  const rename = useAction("evaluators/edit", { showsError: true });
  if (!evaluator && archived.length === 0) return null;
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label="More" />}>
        {evaluator && (
          <>
            <MenuItem icon={Pencil} onSelect={() => setName(evaluator.name)}>{`Rename “${evaluator.name}”…`}</MenuItem>
            <MenuItem
              icon={Archive}
              onSelect={() => edit.mutate({ id: evaluator.id, archived: true })}
            >{`Archive “${evaluator.name}”`}</MenuItem>
          </>
        )}
        {archived.map(({ id, name }) => (
          <MenuItem
            key={id}
            icon={ArchiveRestore}
            onSelect={() => edit.mutate({ id, archived: false })}
          >{`Restore “${name}”`}</MenuItem>
        ))}
      </Menu>
      {evaluator && name !== null && (
        <FormDialog
          title="Rename evaluator"
          submit="Rename"
          action={rename}
          onSubmit={() => rename.mutate({ id: evaluator.id, name }, { onSuccess: () => setName(null) })}
          onClose={() => setName(null)}
        >
          <Field label="Name">
            <Input data-first value={name} onChange={setName} />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
