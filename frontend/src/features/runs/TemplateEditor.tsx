import { ArrowUp, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Template } from "../../api/types";
import { ModelPicker } from "../../components/ModelPicker";
import { Button, IconButton } from "../../ui/Button";
import { Checkbox, Field, NumberInput, Select, TextArea } from "../../ui/Field";

const roles = [
  ["system", "System"],
  ["user", "User"],
  ["assistant", "Assistant"],
  ["history", "History"],
] as const;

export function TemplateEditor({
  template,
  onChange,
}: {
  template: Template;
  onChange: (template: Template) => void;
}): ReactNode {
  const { messages } = template;
  const edit = (change: Partial<Template>): void => onChange({ ...template, ...change });
  return (
    <>
      <ModelPicker value={template} onChange={edit} />
      <div className="row prompt-settings">
        <Field label="Temperature">
          <NumberInput min={0} max={2} value={template.temperature} onChange={(temperature) => edit({ temperature })} />
        </Field>
        <Field label="Top P">
          <NumberInput
            min={0}
            max={1}
            title="0 leaves it to the server."
            value={template.top_p ?? 0}
            onChange={(top_p) => edit({ top_p })}
          />
        </Field>
        <Field label="Most tokens">
          <NumberInput min={1} value={template.max_tokens} onChange={(n) => edit({ max_tokens: Math.round(n) })} />
        </Field>
        <Checkbox checked={Boolean(template.json)} onChange={(json) => edit({ json })}>
          JSON
        </Checkbox>
      </div>
      <div className="stack scroll grow prompt-messages">
        {messages.map((message, i) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a message has no other identity, and no state
          <div className="stack tight" key={i}>
            <div className="row">
              <Select
                aria-label={`Role of message ${i + 1}`}
                value={message.role}
                options={roles}
                onChange={(role) => edit({ messages: messages.with(i, { ...message, role }) })}
              />
              <span className="soft small grow clip">
                {message.role === "history" && "The item's earlier turns go here."}
              </span>
              <IconButton
                icon={ArrowUp}
                label={`Move message ${i + 1} up`}
                disabled={i === 0}
                onClick={() => edit({ messages: messages.toSpliced(i, 1).toSpliced(i - 1, 0, message) })}
              />
              <IconButton
                icon={X}
                label={`Remove message ${i + 1}`}
                onClick={() => edit({ messages: messages.toSpliced(i, 1) })}
              />
            </div>
            {message.role !== "history" && (
              <TextArea
                aria-label={`Message ${i + 1}`}
                spellCheck={false}
                rows={Math.min(
                  16,
                  (message.content ?? "")
                    .split("\n")
                    .reduce((rows, line) => rows + 1 + Math.floor(line.length / 52), 1),
                )}
                value={message.content ?? ""}
                onChange={(content) => edit({ messages: messages.with(i, { ...message, content }) })}
              />
            )}
          </div>
        ))}
        <div className="row">
          <Button
            look="ghost"
            icon={Plus}
            onClick={() => edit({ messages: [...messages, { role: "user", content: "" }] })}
          >
            Add a message
          </Button>
          <span className="soft small">{"{{name}} is filled in from the item's inputs."}</span>
        </div>
      </div>
    </>
  );
}
