import { useNavigate, useSearch } from "@tanstack/react-router";
import { Code, History, Plus, Scale, Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCatalog } from "../../api/state";
import { NoCriteria, NoItems } from "../../components/commands";
import { hasKappa } from "../../components/rubric";
import { Button, IconButton } from "../../ui/Button";
import { Select, Tabs } from "../../ui/Field";
import { Menu, MenuItem } from "../../ui/Menu";
import { Page } from "../../ui/Page";
import { Tip } from "../../ui/Tip";
import { AddJudge } from "./AddJudge";
import { AlignmentBanner, AlignmentDialog } from "./Alignment";
import { AlignSetup } from "./AlignSetup";
import { More } from "./More";
import { VersionsDialog } from "./VersionsDialog";
import { Workbench } from "./Workbench";
import "./align.css";

/** Stands in the address for a judge that is yet to be added. */
const adding = -1;

export function Align(): ReactNode {
  const { inventory, active } = useCatalog();
  const navigate = useNavigate();
  const search = useSearch({ from: "/align" });
  const [dialog, setDialog] = useState<"setup" | "train" | "report" | "versions">();
  const close = (): void => setDialog(undefined);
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
          {evaluators.length > 0 && !criterion.measure && (
            <Tabs
              label="Evaluator"
              value={evaluator?.id ?? adding}
              options={evaluators.map(({ id, name }) => [id, name])}
              onChange={show}
            />
          )}
          <Menu align="start" trigger={<IconButton icon={Plus} label="Add an evaluator" />}>
            {!criterion.measure && (
              <MenuItem icon={Scale} onSelect={() => show(adding)}>
                Judge
              </MenuItem>
            )}
            <MenuItem icon={Code} onSelect={() => navigate({ to: "/align/code", search: { criterion: criterion.id } })}>
              Code or a ready-made check
            </MenuItem>
          </Menu>
          <span className="grow" />
          {evaluator && (
            <Button
              look="ghost"
              icon={History}
              onClick={() => setDialog("versions")}
            >{`Version ${evaluator.in_use.number}`}</Button>
          )}
          {hasKappa(criterion) && (
            <Button icon={Sparkles} onClick={() => setDialog("setup")}>
              Align for me…
            </Button>
          )}
          <More criterion={criterion} evaluator={evaluator} />
        </>
      }
    >
      <AlignmentBanner criterion={criterion} onOpen={() => setDialog("report")} />
      {evaluator ? (
        <Workbench key={evaluator.in_use.id} criterion={criterion} evaluator={evaluator} />
      ) : (
        <AddJudge criterion={criterion} onAdded={show} onTrain={() => setDialog("train")} />
      )}
      {(dialog === "setup" || dialog === "train") && (
        <AlignSetup
          criterion={criterion}
          evaluator={evaluator}
          withModels={dialog === "setup"}
          onReport={() => setDialog("report")}
          onClose={close}
        />
      )}
      {dialog === "report" && <AlignmentDialog criterion={criterion} onShow={show} onClose={close} />}
      {dialog === "versions" && evaluator && (
        <VersionsDialog criterion={criterion} evaluator={evaluator} onClose={close} />
      )}
    </Page>
  );
}
