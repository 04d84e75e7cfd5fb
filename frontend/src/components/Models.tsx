import { Download, ExternalLink } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { openPage } from "../api/native";
import { useAction } from "../api/queries";
import { useAppState, useModels } from "../api/state";
import { Button } from "../ui/Button";
import { Checkbox, Input, Select } from "../ui/Field";
import { bytes } from "../ui/format";
import { Failure, Notice } from "../ui/Notice";

/** Says what is wrong with Ollama and what to do, and nothing if it is ready. */
export function OllamaProblem(): ReactNode {
  const { data, error } = useModels();
  if (!data || data.status.state === "ready") return <Failure error={error} />;
  return (
    <Notice tone="warn">
      <div className="row">
        <span className="grow">{data.status.message}</span>
        {data.status.state !== "stopped" && (
          <Button icon={ExternalLink} onClick={() => openPage("https://ollama.com/download")}>
            Get Ollama
          </Button>
        )}
      </div>
    </Notice>
  );
}

type ModelSelectProps = Omit<ComponentProps<typeof Select<string>>, "options">;

export function ModelSelect(props: ModelSelectProps): ReactNode {
  const { data } = useModels();
  const options = (data?.installed ?? []).map(({ name }) => [name, name] as const);
  // As in Ollama, a name without a tag means ":latest".
  const known = options.find(([name]) => name === props.value || name === `${props.value}:latest`);
  const missing = !props.value
    ? "Choose a model"
    : data?.status.state === "ready"
      ? `${props.value} (not installed)`
      : props.value;
  return (
    <Select
      {...props}
      value={known?.[0] ?? props.value}
      options={known ? options : [[props.value, missing], ...options]}
    />
  );
}

/** Ticks some of the installed models. */
export function ModelChoices({
  chosen,
  onChange,
}: {
  chosen: string[];
  onChange: (names: string[]) => void;
}): ReactNode {
  return (
    <fieldset className="stack tight" aria-label="Models">
      {useModels().data?.installed.map(({ name, size }) => (
        <Checkbox
          key={name}
          checked={chosen.includes(name)}
          onChange={(on) => onChange(on ? [...chosen, name] : chosen.filter((other) => other !== name))}
        >
          {name} {size > 0 && <span className="soft small">{bytes(size)}</span>}
        </Checkbox>
      ))}
    </fieldset>
  );
}

/** Offers models to download, and shows the download in hand. */
export function ModelDownloads(): ReactNode {
  const { data } = useModels();
  const { download } = useAppState();
  const [other, setOther] = useState("");
  const pull = useAction("models/pull");
  const cancel = useAction("models/cancel");
  if (data?.status.state !== "ready") return null;

  if (download?.running) {
    return (
      <div className="row">
        <div className="stack tight grow">
          <div className="row">
            <strong className="clip grow">{download.model}</strong>
            <span className="soft figures">
              {download.total > 0 ? `${bytes(download.completed)} of ${bytes(download.total)}` : download.status}
            </span>
          </div>
          <progress aria-label="Download" value={download.completed} max={download.total || 1} />
        </div>
        <Button onClick={() => cancel.mutate({})}>Stop</Button>
      </div>
    );
  }
  return (
    <div className="stack">
      {download?.error && <Notice tone="bad">{download.error}</Notice>}
      {data.suggested
        .filter(({ name }) => !data.installed.some((model) => model.name === name))
        .map(({ name, memory_gb, note }) => (
          <div className="row" key={name}>
            <div className="grow">
              <div className="answer">{name}</div>
              <div className="soft small">{`For ${memory_gb} GB of memory. ${note}`}</div>
            </div>
            <Button icon={Download} aria-label={`Download ${name}`} onClick={() => pull.mutate({ name })}>
              Download
            </Button>
          </div>
        ))}
      <div className="row">
        <Input
          className="input grow"
          aria-label="Another model"
          placeholder="Another model's name"
          value={other}
          onChange={setOther}
        />
        <Button icon={Download} disabled={!other.trim()} onClick={() => pull.mutate({ name: other.trim() })}>
          Download
        </Button>
      </div>
    </div>
  );
}
