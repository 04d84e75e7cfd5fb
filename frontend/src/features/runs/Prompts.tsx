import { useNavigate, useSearch } from "@tanstack/react-router";
import { FlaskConical, MessagesSquare, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useData } from "../../api/queries";
import { useCatalog } from "../../api/state";
import { targetName } from "../../components/code";
import { Button, IconButton } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { Field, Input, Select, Tabs } from "../../ui/Field";
import { Column, Empty, Page, Waiting } from "../../ui/Page";
import { Attached } from "./Attached";
import { NewRun } from "./NewRun";
import { PromptBench } from "./PromptBench";
import { RunsTabs } from "./RunsTabs";

/** The page of one of the product's prompts or agents. */
export function Prompts(): ReactNode {
  const { data: makers, error } = useData("prompts/list", {});
  const { target } = useSearch({ from: "/runs/prompts" });
  const navigate = useNavigate();
  const show = (target: string): unknown => navigate({ to: "/runs/prompts", search: { target }, replace: true });
  const [dialog, setDialog] = useState<"add" | "run">();
  const close = (): void => setDialog(undefined);
  const hasItems = useCatalog().inventory.items > 0;
  const maker = makers?.find((m) => m.target === target) ?? makers?.[0];
  return (
    <Page
      title="Runs"
      tools={
        <>
          <RunsTabs />
          {makers && maker && (
            <>
              <Select
                aria-label="Prompt or agent"
                value={maker.target}
                options={makers.map((m) => [m.target, targetName(m.target)])}
                onChange={show}
              />
              <IconButton icon={Plus} label="Add a prompt or an agent" onClick={() => setDialog("add")} />
              <span className="grow" />
              {maker.versions.length > 0 && hasItems && (
                <Button
                  icon={FlaskConical}
                  onClick={() => setDialog("run")}
                >{`Test version ${maker.versions.length}…`}</Button>
              )}
            </>
          )}
        </>
      }
    >
      {!makers ? (
        <Waiting error={error} />
      ) : !maker ? (
        <Empty
          icon={MessagesSquare}
          title="Keep your product's prompts here"
          actions={
            <Button look="primary" icon={Plus} onClick={() => setDialog("add")}>
              Add a prompt
            </Button>
          }
        >
          Try a change on one item, save it as a version, and test that on all your cases.
        </Empty>
      ) : maker.target.startsWith("agent:") ? (
        <Column narrow>
          <p className="soft">An agent runs in your own program. Its outputs come in by file or through the API.</p>
          <Attached maker={maker} />
        </Column>
      ) : (
        <PromptBench key={maker.target} maker={maker} />
      )}
      {dialog === "add" && <AddMaker onAdded={show} onClose={close} />}
      {dialog === "run" && <NewRun target={maker?.target} onClose={close} />}
    </Page>
  );
}

function AddMaker({ onAdded, onClose }: { onAdded: (target: string) => void; onClose: () => void }): ReactNode {
  const [kind, setKind] = useState<"prompt" | "agent">("prompt");
  const [name, setName] = useState("");
  const add = useAction("prompts/edit", { showsError: true });
  const added = ({ target }: { target: string }): void => {
    onAdded(target);
    onClose();
  };
  return (
    <FormDialog
      title="Add a prompt or an agent"
      submit="Add"
      action={add}
      onSubmit={() => add.mutate({ target: `${kind}:${name}` }, { onSuccess: added })}
      onClose={onClose}
    >
      <div className="row">
        <Tabs
          label="Kind"
          value={kind}
          options={[
            ["prompt", "Prompt"],
            ["agent", "Agent"],
          ]}
          onChange={setKind}
        />
      </div>
      <Field label="Name">
        <Input data-first placeholder="support" value={name} onChange={setName} />
      </Field>
    </FormDialog>
  );
}
