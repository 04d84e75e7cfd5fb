import { useQuery } from "@tanstack/react-query";
import { Globe } from "lucide-react";
import { type ReactNode, useId } from "react";
import { call } from "../api/client";
import { useAppState, useModels } from "../api/state";
import { Input, Select } from "../ui/Field";
import { Badge, Failure } from "../ui/Notice";
import { ModelSelect, OllamaProblem } from "./Models";

/** A model, and the server that has it. Ollama's name is empty. */
export interface ModelChoice {
  host?: string;
  model: string;
}

/** The names of a server's models. Another server is asked only once a screen needs its list. */
export function useServerModels(host = ""): { names: string[]; error: Error | null } {
  const ollama = useModels();
  const settings = useAppState().hosts.find(({ name }) => name === host);
  const other = useQuery({
    queryKey: ["host", host, settings],
    queryFn: () => call("hosts/models", { name: host }),
    enabled: host !== "",
    staleTime: 30_000,
  });
  return { names: ((host ? other.data : ollama.data?.installed) ?? []).map(({ name }) => name), error: other.error };
}

/** Marks a server that is not on this computer, and shows nothing for one that is. */
export function HostMark({ host = "" }: { host?: string }): ReactNode {
  const found = useAppState().hosts.find(({ name }) => name.toLowerCase() === host.toLowerCase());
  if (!found?.remote) return null;
  return <Badge tone="warn" icon={Globe}>{`Sends items to ${new URL(found.url).host}`}</Badge>;
}

interface ModelPickerProps {
  value: ModelChoice;
  onChange: (choice: ModelChoice) => void;
  /** Goes beside the model. */
  children?: ReactNode;
}

export function ModelPicker({ value: { host = "", model }, onChange, children }: ModelPickerProps): ReactNode {
  const { hosts } = useAppState();
  const { names, error } = useServerModels(host);
  const list = useId();
  const servers = [...new Set([...hosts.map(({ name }) => name), host])];
  return (
    <div className="stack tight">
      <div className="row">
        {servers.length > 1 && (
          <Select
            aria-label="Server"
            value={host}
            options={servers.map((name) => [name, name || "Ollama"])}
            onChange={(name) => onChange({ host: name || undefined, model: "" })}
          />
        )}
        {host ? (
          <Input
            className="input grow"
            aria-label="Model"
            placeholder={names[0] ?? "Model"}
            list={list}
            value={model}
            onChange={(name) => onChange({ host, model: name })}
          />
        ) : (
          <ModelSelect
            className="input grow"
            aria-label="Model"
            value={model}
            onChange={(name) => onChange({ host: undefined, model: name })}
          />
        )}
        {children}
      </div>
      <datalist id={list}>{host && names.map((name) => <option key={name} value={name} />)}</datalist>
      <div className="row host-mark">
        <HostMark host={host} />
      </div>
      {host ? <Failure error={error} /> : <OllamaProblem />}
    </div>
  );
}

/** A choice with the server's first model where none has been made. */
export function useModelOrFirst<T extends ModelChoice>(choice: T): T {
  const { names } = useServerModels(choice.host);
  return choice.model ? choice : { ...choice, model: names[0] ?? "" };
}
