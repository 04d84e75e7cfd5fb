import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useAction } from "../../api/queries";
import { useAppState, useModels } from "../../api/state";
import { OllamaProblem } from "../../components/Models";
import { Button } from "../../ui/Button";
import { Select } from "../../ui/Field";
import { Failure } from "../../ui/Notice";

const suggested = "nomic-embed-text";

interface EmbedderProps {
  installed: string[];
  value?: string;
  onChange: (name: string) => void;
}

export function Embedder({ installed, value, onChange }: EmbedderProps): ReactNode {
  const { download } = useAppState();
  const pull = useAction("models/pull");
  if (useModels().data?.status.state !== "ready") return <OllamaProblem />;
  return (
    <div className="row">
      <span className="field-label">Embedding model</span>
      {value ? (
        <Select
          aria-label="Embedding model"
          value={value}
          options={[...new Set([...installed, value])].map((name) => [name, name])}
          onChange={onChange}
        />
      ) : (
        <>
          <span className="soft">Ollama has none.</span>
          <Button icon={Download} busy={download?.running} onClick={() => pull.mutate({ name: suggested })}>
            {`Download ${suggested}`}
          </Button>
          <Failure error={download?.error ? new Error(download.error) : null} />
        </>
      )}
    </div>
  );
}
