import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { call } from "../../api/client";
import { refresh } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Maker, Template } from "../../api/types";
import { useModelOrFirst } from "../../components/ModelPicker";
import { TextDiff } from "../../components/TextDiff";
import { useAutosave } from "../../components/useAutosave";
import { Button } from "../../ui/Button";
import { Tabs } from "../../ui/Field";
import { day } from "../../ui/format";
import { Attached } from "./Attached";
import { Playground } from "./Playground";
import { TemplateEditor } from "./TemplateEditor";

const tabs = [
  ["play", "Playground"],
  ["versions", "Versions"],
  ["attached", "Criteria and evaluators"],
] as const;

/** A template as one text, so that two can be compared word by word. */
function written({ messages, host, model, temperature, top_p, max_tokens, json }: Template): string {
  const settings = [
    model,
    host && `at ${host}`,
    `temperature ${temperature}`,
    top_p && `top P ${top_p}`,
    `${max_tokens} tokens`,
    json && "JSON",
  ];
  return [
    settings.filter(Boolean).join(", "),
    ...messages.map(({ role, content }) => `[${role}] ${content ?? ""}`),
  ].join("\n");
}

function useStarter(): Template {
  const { fields } = useCatalog().inventory;
  const inputs = fields.filter(({ part }) => part === "inputs").map(({ name }) => name);
  const content = inputs.map((name) => (inputs.length > 1 ? `${name}: {{${name}}}` : `{{${name}}}`)).join("\n\n");
  const history = fields.some(({ part }) => part === "history");
  return {
    model: "",
    temperature: 0,
    max_tokens: 1024,
    messages: [
      { role: "system", content: "You are a helpful assistant." },
      ...(history ? [{ role: "history" } as const] : []),
      ...(content || !history ? [{ role: "user", content: content || "{{question}}" } as const] : []),
    ],
  };
}

/** A prompt's editor, beside its playground, its versions or what is attached to it. */
export function PromptBench({ maker }: { maker: Maker }): ReactNode {
  const { target, versions } = maker;
  const saved = versions.at(-1)?.template;
  const starter = useStarter();
  const [typed, setTyped] = useState(maker.draft ?? saved ?? starter);
  const template = useModelOrFirst(typed);
  const edited = !saved || written(template) !== written(saved);
  const autosave = useAutosave(typed, () =>
    call("prompts/edit", edited ? { target, draft: typed } : { target, discard_draft: true }),
  );
  const set = (next: Template): void => {
    autosave.touch();
    setTyped(next);
  };
  const save = useMutation({
    mutationFn: () => autosave.instead(() => call("prompts/edit", { target, template })),
    onSettled: refresh,
  });
  const [tab, setTab] = useState<(typeof tabs)[number][0]>("play");
  return (
    <div className="panes">
      <section className="prompt-side stack" aria-label="Prompt">
        <TemplateEditor template={template} onChange={set} />
        <div className="row">
          <span className="soft small grow">
            {edited ? "A draft, kept until you save it" : `Version ${versions.length}`}
          </span>
          {edited && saved && (
            <Button look="ghost" onClick={() => set(saved)}>
              Discard edit
            </Button>
          )}
          <Button look="primary" disabled={!edited} busy={save.isPending} onClick={() => save.mutate()}>
            {`Save as version ${versions.length + 1}`}
          </Button>
        </div>
      </section>
      <div className="prompt-main stack scroll grow">
        <div className="row">
          <Tabs label="Part of the prompt's page" value={tab} options={tabs} onChange={setTab} />
        </div>
        {tab === "play" && <Playground template={template} />}
        {tab === "attached" && <Attached maker={maker} />}
        {tab === "versions" && versions.length === 0 && (
          <p className="soft">Each save makes a version, which never changes.</p>
        )}
        {tab === "versions" &&
          versions.toReversed().map(({ number, created, template: own }) => (
            <section className="stack tight" key={number}>
              <div className="row">
                <h3>{`Version ${number}`}</h3>
                <span className="soft grow">{day(created)}</span>
                {number < versions.length && (
                  <Button disabled={edited} title="Save or discard your edit first." onClick={() => set(own)}>
                    Start from it
                  </Button>
                )}
              </div>
              <TextDiff
                from={written(versions[number - 2]?.template ?? own)}
                to={written(own)}
                side={number === 1 ? "to" : undefined}
              />
            </section>
          ))}
      </div>
    </div>
  );
}
