import { Pencil, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction } from "../../api/queries";
import { useAppState } from "../../api/state";
import type { Host } from "../../api/types";
import { HostMark, useServerModels } from "../../components/ModelPicker";
import { Button, IconButton } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { Field, Input, NumberInput, Tabs } from "../../ui/Field";
import { count } from "../../ui/format";
import { Failure } from "../../ui/Notice";

const blank: Host = { name: "", url: "", in_flight: 4, remote: false };

/** The servers that the user has added beside Ollama. */
export function Hosts(): ReactNode {
  const hosts = useAppState().hosts.filter(({ name }) => name);
  const [editing, setEditing] = useState<Host>();
  return (
    <section className="card stack settings-card" aria-label="Other model servers">
      <div className="row">
        <h2 className="grow">Other model servers</h2>
        <Button icon={Plus} onClick={() => setEditing(blank)}>
          Add a server
        </Button>
      </div>
      {hosts.length === 0 && (
        <p className="soft">
          Judges and prompts can also use vLLM, llama.cpp, LM Studio or any hosted API that is compatible with OpenAI's.
        </p>
      )}
      {hosts.map((host) => (
        <HostRow key={host.name} host={host} onEdit={() => setEditing(host)} />
      ))}
      {editing && <HostDialog saved={editing} onClose={() => setEditing(undefined)} />}
    </section>
  );
}

function HostRow({ host: { name, url, in_flight }, onEdit }: { host: Host; onEdit: () => void }): ReactNode {
  const { names, error } = useServerModels(name);
  const remove = useAction("hosts/remove");
  return (
    <div className="stack tight">
      <div className="row">
        <div className="source grow">
          <span className="answer clip">{name}</span>
          <span className="soft small clip">
            {[url, `${in_flight} at once`, names.length > 0 && count(names.length, "model")]
              .filter(Boolean)
              .join(" · ")}
          </span>
        </div>
        <HostMark host={name} />
        <IconButton icon={Pencil} label={`Edit ${name}`} onClick={onEdit} />
        <IconButton icon={X} label={`Remove ${name} and its key`} onClick={() => remove.mutate({ name })} />
      </div>
      <Failure error={error} />
    </div>
  );
}

const places = [
  ["none", "No key"],
  ["keyring", "In the system's keyring"],
  ["variable", "In the environment"],
] as const;

function HostDialog({ saved, onClose }: { saved: Host; onClose: () => void }): ReactNode {
  const [{ name, url, in_flight, key_variable = "" }, setHost] = useState(saved);
  const [place, setPlace] = useState<(typeof places)[number][0]>(
    saved.in_keyring ? "keyring" : saved.key_variable ? "variable" : "none",
  );
  const [key, setKey] = useState("");
  const edit = (change: Partial<Host>): void => setHost((host) => ({ ...host, ...change }));
  const set = useAction("hosts/set", { showsError: true });
  const secret = { none: {}, keyring: { in_keyring: true, key }, variable: { key_variable } }[place];
  return (
    <FormDialog
      title={saved.name ? `Edit “${saved.name}”` : "Add a model server"}
      submit="Save"
      action={set}
      onSubmit={() => set.mutate({ name, url, in_flight: Math.round(in_flight), ...secret }, { onSuccess: onClose })}
      onClose={onClose}
    >
      {!saved.name && (
        <Field label="Name" hint="A benchmark stores only this name, never the address or the key.">
          <Input data-first placeholder="cluster" value={name} onChange={(name) => edit({ name })} />
        </Field>
      )}
      <Field label="Address" hint="Items are sent there whenever you run a judge or a prompt on it.">
        <Input placeholder="http://127.0.0.1:8000/v1" value={url} onChange={(url) => edit({ url })} />
      </Field>
      <Field label="Requests at once" hint="Assize sends fewer for a while if the server asks it to slow down.">
        <NumberInput min={1} value={in_flight} onChange={(in_flight) => edit({ in_flight })} />
      </Field>
      <div className="row">
        <Tabs label="Where its key is" value={place} options={places} onChange={setPlace} />
      </div>
      {place === "keyring" && (
        <Field label="Key">
          <Input type="password" placeholder={saved.in_keyring ? "Unchanged" : ""} value={key} onChange={setKey} />
        </Field>
      )}
      {place === "variable" && (
        <Field label="Name of the variable">
          <Input
            placeholder="OPENAI_API_KEY"
            value={key_variable}
            onChange={(key_variable) => edit({ key_variable })}
          />
        </Field>
      )}
    </FormDialog>
  );
}
