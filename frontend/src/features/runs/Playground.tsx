import { useMutation } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call, type Input } from "../../api/client";
import { inSplit, not } from "../../api/filters";
import { useData } from "../../api/queries";
import type { Template } from "../../api/types";
import { Button, IconButton } from "../../ui/Button";
import { Field, TextArea } from "../../ui/Field";
import { whole } from "../../ui/format";
import { useSettled } from "../../ui/hooks";
import { Failure, Notice } from "../../ui/Notice";

/** Tries a template on one item's inputs, which can be changed for the try. */
export function Playground({ template }: { template: Template }): ReactNode {
  // A prompt that was tuned on the test split's items would do too well on them.
  const ids = useData("items/select", { filter: not(inSplit("test")) }).data?.ids ?? [];
  const [{ index, typed }, setPlace] = useState({ index: 0, typed: {} as Record<string, string> });
  const id = ids[index];
  const { data: detail } = useData(
    "items/get",
    { id: id ?? 0, versions: [] },
    { enabled: id !== undefined, keep: true },
  );
  const named = template.messages.flatMap(({ content = "" }) =>
    [...content.matchAll(/\{\{\s*(?:inputs\.)?([\w ]+?)\s*\}\}/g)].map(([, name = ""]) => [name, ""]),
  );
  const inputs = { ...(detail ? detail.item.inputs : Object.fromEntries(named)), ...typed };
  const trial = { template, item_id: id, inputs: detail ? typed : inputs };
  const { data: preview } = useData("prompts/preview", JSON.parse(useSettled(JSON.stringify(trial), 200)), {
    keep: true,
  });
  const play = useMutation({
    mutationFn: (tried: Input<"prompts/play">) => call("prompts/play", { ...tried, seed: Date.now() % 2 ** 31 }),
    meta: { showsError: true },
  });
  const fresh = JSON.stringify(play.variables) === JSON.stringify(trial);
  const { total_tokens, seconds, cut_off } = play.data?.metadata ?? {};
  const go = (to: number) => (): void => setPlace({ index: to, typed: {} });
  return (
    <>
      <div className="row">
        {ids.length > 0 && (
          <>
            <IconButton icon={ChevronLeft} label="Previous item" disabled={index === 0} onClick={go(index - 1)} />
            <span className="soft figures">{`Item ${whole(index + 1)} of ${whole(ids.length)}`}</span>
            <IconButton
              icon={ChevronRight}
              label="Next item"
              disabled={index === ids.length - 1}
              onClick={go(index + 1)}
            />
          </>
        )}
        <span className="grow" />
        <Button icon={Play} busy={play.isPending} onClick={() => play.mutate(trial)}>
          Get a reply
        </Button>
      </div>
      {Object.entries(inputs).map(([name, value]) => (
        <Field key={name} label={name}>
          <TextArea
            value={typeof value === "string" ? value : JSON.stringify(value)}
            onChange={(text) => setPlace({ index, typed: { ...typed, [name]: text } })}
          />
        </Field>
      ))}
      {preview?.problem ? <Notice tone="bad">{preview.problem}</Notice> : fresh && <Failure error={play.error} />}
      {play.data && (
        <section className="card stack tight prompt-reply" aria-label="Reply">
          <div className="row">
            <h3 className="grow">{fresh ? "Reply" : "Reply, before your last change"}</h3>
            <span className="soft small figures">{`${total_tokens} tokens · ${seconds} s${cut_off ? " · cut off" : ""}`}</span>
          </div>
          <p dir="auto">{play.data.output}</p>
        </section>
      )}
      <details>
        <summary className="soft">What is sent</summary>
        <pre>{preview?.messages.map(({ role, content }) => `[${role}]\n${content}`).join("\n\n")}</pre>
      </details>
    </>
  );
}
