import type { ReactNode } from "react";
import type { Criterion, Evaluator, Judge } from "../../api/types";
import { CodePanel } from "./CodePanel";
import { FitPanel } from "./FitPanel";
import { JudgeEditor } from "./JudgeEditor";
import { Results } from "./Results";
import { RunButton } from "./RunButton";
import { useDraft } from "./useDraft";

interface WorkbenchProps {
  criterion: Criterion;
  evaluator: Evaluator;
}

/** The version in use beside its results. */
export function Workbench(props: WorkbenchProps): ReactNode {
  const { judge, code, fit } = props.evaluator.in_use;
  if (judge) return <JudgeBench {...props} saved={judge} />;
  return (
    <div className="panes">
      {code && <CodePanel {...props} code={code} />}
      {fit && (
        <section className="judge stack" aria-label="Trained evaluator">
          <FitPanel {...props} />
          <div className="row">
            <span className="grow" />
            <RunButton {...props} />
          </div>
        </section>
      )}
      <Results {...props} />
    </div>
  );
}

function JudgeBench({ saved, ...props }: WorkbenchProps & { saved: Judge }): ReactNode {
  const draft = useDraft(props.evaluator, saved);
  return (
    <div className="panes">
      <JudgeEditor {...props} saved={saved} draft={draft} />
      <Results {...props} draft={draft} />
    </div>
  );
}
