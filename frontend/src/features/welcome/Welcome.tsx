import { FilePlus, FileUp, FolderOpen, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { useAppState, useLibrary } from "../../api/state";
import { useCommand } from "../../components/commands";
import { Button } from "../../ui/Button";
import logo from "../../ui/logo.svg";
import { Recent } from "./Recent";
import "./welcome.css";

export function Welcome(): ReactNode {
  const { window: inWindow } = useAppState();
  const command = useCommand();
  const library = useLibrary();
  return (
    <main className="panes scroll">
      <div className="welcome stack loose">
        <img src={logo} alt="" width={44} height={44} />
        <div className="stack tight">
          <h1>Can you trust your LLM judge?</h1>
          <p className="soft">
            Bring your product's outputs, label some, and see how far a local model agrees with you. Nothing leaves this
            computer.
          </p>
        </div>
        <div className="welcome-starts">
          <button type="button" className="card stack tight" onClick={() => command("import")}>
            <FileUp />
            <strong>Start from a file</strong>
            <span className="soft">Choose or drop a CSV, TSV, Excel or JSON file of outputs.</span>
          </button>
          <button type="button" className="card stack tight" onClick={() => command("demo")}>
            <Sparkles />
            <strong>Try the demo</strong>
            <span className="soft">A support bot's answers under two prompts, model-labelled and ready to judge.</span>
          </button>
        </div>
        <div className="stack tight">
          <div className="row">
            <h2 className="eyebrow grow">{library.length > 0 ? "Recent benchmarks" : "No benchmarks yet"}</h2>
            <Button look="ghost" icon={FilePlus} onClick={() => command("new")}>
              New benchmark
            </Button>
            {inWindow && (
              <Button look="ghost" icon={FolderOpen} onClick={() => command("open")}>
                Open…
              </Button>
            )}
          </div>
          <Recent />
        </div>
      </div>
    </main>
  );
}
