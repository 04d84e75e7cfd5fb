import { FileUp, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { useAction, useData } from "../../api/queries";
import { NoItems, useCommand } from "../../components/commands";
import { Button } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { count, day, whole } from "../../ui/format";
import { Column, Page, Waiting } from "../../ui/Page";
import { DataTabs } from "./DataTabs";

/** The files that have come in, of which the latest can be taken back. */
export function Imports(): ReactNode {
  const { data, error } = useData("import/list", {});
  const command = useCommand();
  const undo = useAction("import/undo", { showsError: true });
  const [asked, setAsked] = useState<NonNullable<typeof data>[number]>();
  const close = (): void => {
    setAsked(undefined);
    undo.reset();
  };
  const undone = (): void => {
    toast.success(`Took back ${asked?.name}`);
    close();
  };
  const tools = (
    <>
      <DataTabs />
      <span className="grow" />
      <Button icon={FileUp} onClick={() => command("import")}>
        Import
      </Button>
    </>
  );
  return (
    <Page title="Data" tools={tools}>
      {!data && <Waiting error={error} />}
      {data?.length === 0 && <NoItems />}
      {data && data.length > 0 && (
        <Column>
          <table className="sheet-table" aria-label="Imports">
            <thead>
              <tr>
                <th>File</th>
                <th>When</th>
                {["Items", "Labels", "Scores"].map((title) => (
                  <th className="figure" key={title}>
                    {title}
                  </th>
                ))}
                <td />
              </tr>
            </thead>
            <tbody>
              {data.map((one, at) => (
                <tr key={one.id}>
                  <td className="answer">{one.name}</td>
                  <td className="soft">{day(one.time)}</td>
                  <td className="figure">{whole(one.items)}</td>
                  <td className="figure">{whole(one.labels)}</td>
                  <td className="figure">{whole(one.scores)}</td>
                  <td className="figure">
                    {at === 0 && (
                      <Button icon={Undo2} onClick={() => setAsked(one)}>
                        Undo
                      </Button>
                    )}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </Column>
      )}
      {asked && (
        <FormDialog
          title={`Undo the import of ${asked.name}`}
          submit="Take it back"
          action={undo}
          onSubmit={() => undo.mutate({ id: asked.id }, { onSuccess: undone })}
          onClose={close}
        >
          <p>{`This removes the ${count(asked.items, "item")}, ${count(asked.labels, "label")} and ${count(asked.scores, "score")} that it added, and puts back what it replaced. Importing the file again brings them back.`}</p>
        </FormDialog>
      )}
    </Page>
  );
}
