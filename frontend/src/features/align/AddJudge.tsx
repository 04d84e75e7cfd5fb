import { useMutation } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Play, Scale } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call } from "../../api/client";
import { refresh } from "../../api/queries";
import { useAppState, useCatalog, useModels } from "../../api/state";
import type { Criterion } from "../../api/types";
import { type ModelChoice, ModelPicker, useModelOrFirst } from "../../components/ModelPicker";
import { ModelDownloads, OllamaProblem } from "../../components/Models";
import { hasKappa } from "../../components/rubric";
import { Button } from "../../ui/Button";
import { Empty } from "../../ui/Page";

interface AddJudgeProps {
  criterion: Criterion;
  onAdded: (id: number) => void;
  onTrain: () => void;
}

/** A first judge in one click: its prompt is written from the criterion, and it starts at once. */
export function AddJudge({ criterion, onAdded, onTrain }: AddJudgeProps): ReactNode {
  const { evaluators } = useCatalog();
  const { data: models } = useModels();
  const [chosen, setChosen] = useState<ModelChoice>();
  const installed = models?.installed.map(({ name }) => name) ?? [];
  const used = evaluators.map((e) => e.in_use.judge?.model).findLast((name) => name && installed.includes(name));
  const choice = useModelOrFirst(chosen ?? { model: used ?? "" });
  const others = useAppState().hosts.length > 1;
  const add = useMutation({
    mutationFn: async (run: boolean) => {
      const { id, in_use } = await call("evaluators/add", { criterion_id: criterion.id, ...choice });
      try {
        if (run) await call("runs/start", { version_id: in_use.id });
      } finally {
        await refresh();
        onAdded(id);
      }
    },
  });
  const code = { to: "/align/code", search: { criterion: criterion.id } } as const;
  if (criterion.type === "number") {
    return (
      <Empty
        icon={Scale}
        title="Numbers are not judged"
        actions={
          <Link className="button primary" {...code}>
            Add a code evaluator
          </Link>
        }
      >
        Work them out with code, or import them with their items.
      </Empty>
    );
  }
  return (
    <div className="panes scroll">
      <div className="add-judge stack">
        <Empty icon={Scale} title={`Add a judge for “${criterion.name}”`}>
          {`A local model reads each item and answers: “${criterion.question}” Its prompt is written for you, and you can edit it.`}
        </Empty>
        {choice.model || others ? (
          <ModelPicker value={choice} onChange={setChosen}>
            <Button disabled={add.isPending} onClick={() => add.mutate(false)}>
              Add only
            </Button>
            <Button look="primary" icon={Play} busy={add.isPending} onClick={() => add.mutate(true)}>
              Add and run
            </Button>
          </ModelPicker>
        ) : (
          <OllamaProblem />
        )}
        {!choice.host && installed.length === 0 && models?.status.state === "ready" && (
          <>
            <h3>Ollama has no model yet. Download one:</h3>
            <ModelDownloads />
          </>
        )}
        {hasKappa(criterion) && (
          <p className="soft add-judge-other">
            {"No model? "}
            <button type="button" className="link" onClick={onTrain}>
              Train an evaluator from your labels alone
            </button>
            {criterion.type !== "multi_select" && (
              <>
                {", or "}
                <Link className="link" {...code}>
                  check it with code
                </Link>
              </>
            )}
          </p>
        )}
      </div>
    </div>
  );
}
