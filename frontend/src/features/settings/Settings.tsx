import { CircleCheck } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { toast } from "sonner";
import { useAction } from "../../api/queries";
import { useAppState, useModels } from "../../api/state";
import type { State } from "../../api/types";
import { HostMark } from "../../components/ModelPicker";
import { ModelDownloads, OllamaProblem } from "../../components/Models";
import { Field, Input, Tabs } from "../../ui/Field";
import { bytes } from "../../ui/format";
import { Badge } from "../../ui/Notice";
import { Column, Page } from "../../ui/Page";
import { Hosts } from "./Hosts";
import { Keys } from "./Keys";

const themes = [
  ["system", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

export function Settings(): ReactNode {
  const { preferences, version, benchmark, window: inWindow } = useAppState();
  const { data: models } = useModels();
  const set = useAction("preferences/set");
  const change = (edit: Partial<State["preferences"]>): void =>
    set.mutate({ ...preferences, ...edit }, { onSuccess: () => edit.theme ?? toast.success("Saved") });
  return (
    <Page title="Settings">
      <Column narrow>
        <Field
          label="Your name"
          hint="Your labels are saved under this name. Those that you have given keep the name that they have."
        >
          <Setting saved={preferences.annotator} onSave={(annotator) => change({ annotator })} />
        </Field>
        <div className="row">
          <span className="field-label grow">Appearance</span>
          <Tabs label="Appearance" value={preferences.theme} options={themes} onChange={(theme) => change({ theme })} />
        </div>
        <section className="card stack settings-card">
          <div className="row">
            <h2 className="grow">Ollama</h2>
            <HostMark />
            {models?.status.state === "ready" && (
              <Badge tone="good" icon={CircleCheck}>{`Running, version ${models.status.version}`}</Badge>
            )}
          </div>
          <OllamaProblem />
          <Field
            label="Address"
            hint="Judges send items to this address. Leave it empty to use OLLAMA_HOST, or else this computer."
          >
            <Setting
              saved={preferences.ollama_host}
              placeholder={models?.status.host}
              onSave={(host) => change({ ollama_host: host })}
            />
          </Field>
          {models?.status.state === "ready" && (
            <>
              {models.installed.length > 0 && <h3 className="eyebrow">Installed models</h3>}
              {models.installed.map(({ name, parameters, size }) => (
                <div className="row" key={name}>
                  <span className="answer clip grow">{name}</span>
                  <span className="soft figures">
                    {[parameters && `${parameters} parameters`, bytes(size)].filter(Boolean).join(" · ")}
                  </span>
                </div>
              ))}
              <h3 className="eyebrow">Get a model</h3>
              <ModelDownloads />
            </>
          )}
        </section>
        <Hosts />
        <Keys
          address={
            inWindow && (
              <Field
                label="Listen at"
                hint="Programs can reach the open benchmark there while this window is open. Leave it empty for nowhere."
              >
                <Setting
                  saved={preferences.api_address ?? ""}
                  placeholder="127.0.0.1:7702"
                  onSave={(api_address) => change({ api_address })}
                />
              </Field>
            )
          }
        />
        <p className="soft small">{`Assize ${version}. This benchmark is the file ${benchmark?.path}`}</p>
      </Column>
    </Page>
  );
}

interface SettingProps extends Omit<ComponentProps<typeof Input>, "value" | "onChange"> {
  saved: string;
  onSave: (text: string) => void;
}

/** Saves when it is left, and not before: half an address is another address. */
function Setting({ saved, onSave, ...rest }: SettingProps): ReactNode {
  const [text, setText] = useState(saved);
  return (
    <Input
      {...rest}
      value={text}
      onChange={setText}
      onBlur={() => text.trim() !== saved && onSave(text.trim())}
      onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
    />
  );
}
