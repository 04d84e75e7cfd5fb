import { Link } from "@tanstack/react-router";
import { Code, FileUp, ListChecks, Plus, Table2 } from "lucide-react";
import { createContext, type ReactNode, useContext } from "react";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Page";

export type Command =
  | "new"
  | "open"
  | "library"
  | "recent"
  | "demo"
  | "close"
  | "import"
  | "go"
  | "copy"
  | "backups"
  | "palette"
  | "shortcuts";

/** Does what any screen or a native menu may ask of the app as a whole. */
export const CommandContext = createContext<(command: Command, argument?: string) => void>(() => {});

export function useCommand(): (command: Command, argument?: string) => void {
  return useContext(CommandContext);
}

export function NoItems(): ReactNode {
  const command = useCommand();
  return (
    <Empty
      icon={Table2}
      title="Bring in your LLM's outputs"
      actions={
        <Button look="primary" icon={FileUp} onClick={() => command("import")}>
          Import a file
        </Button>
      }
    >
      Drop a CSV, TSV, Excel or JSON file anywhere on this window. Any labels in it come along.
    </Empty>
  );
}

export function NoCriteria(): ReactNode {
  return (
    <Empty
      icon={ListChecks}
      title="Say what “good” means"
      actions={
        <>
          {" "}
          <Link className="button primary" to="/criteria" search={{ edit: "new" }}>
            <Plus />
            Add a criterion
          </Link>
          <AddCode />
        </>
      }
    >
      A criterion is one question about each output, such as “Is it correct?”. You answer it for some items, and a judge
      answers it for the rest.
    </Empty>
  );
}

export function AddCode(): ReactNode {
  return (
    <Link className="button" to="/align/code">
      <Code />
      Add a code evaluator
    </Link>
  );
}
