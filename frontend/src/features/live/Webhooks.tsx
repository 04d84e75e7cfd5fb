import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { call, type Output } from "../../api/client";
import { useAction } from "../../api/queries";
import { Button } from "../../ui/Button";
import { Checkbox, Input } from "../../ui/Field";
import { Badge } from "../../ui/Notice";

export function useWebhooks(): UseQueryResult<Output<"webhooks/list">> {
  return useQuery({ queryKey: ["webhooks"], queryFn: () => call("webhooks/list", {}), staleTime: 0 });
}

const blank = { name: "", url: "", slack: false };

export function Webhooks(): ReactNode {
  const { data = [], refetch } = useWebhooks();
  const [hook, setHook] = useState(blank);
  const [add, remove, send] = [useAction("webhooks/add"), useAction("webhooks/remove"), useAction("webhooks/try")];
  const added = (): void => {
    setHook(blank);
    refetch();
  };
  return (
    <section className="card stack settings-card" aria-label="Webhooks">
      <h2>Webhooks</h2>
      <p className="soft">
        Automations can post to these addresses only. They are kept in your settings, and never in a benchmark file.
      </p>
      {data.map(({ name, host, slack }) => (
        <div className="row" key={name}>
          <span className="answer clip">{name}</span>
          {slack && <Badge>Slack</Badge>}
          <span className="soft clip grow">{host}</span>
          <Button
            busy={send.isPending && send.variables.name === name}
            onClick={() => send.mutate({ name }, { onSuccess: () => toast.success(`“${name}” took the message`) })}
          >
            Send a test
          </Button>
          <Button aria-label={`Remove ${name}`} onClick={() => remove.mutate({ name }, { onSuccess: () => refetch() })}>
            Remove
          </Button>
        </div>
      ))}
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          add.mutate(hook, { onSuccess: added });
        }}
      >
        <Input
          required
          aria-label="Name of a new webhook"
          placeholder="Name"
          value={hook.name}
          onChange={(name) => setHook({ ...hook, name })}
        />
        <Input
          required
          type="url"
          className="input grow"
          aria-label="Its address"
          placeholder="https://"
          value={hook.url}
          onChange={(url) => setHook({ ...hook, url })}
        />
        <Checkbox checked={hook.slack} onChange={(slack) => setHook({ ...hook, slack })}>
          In Slack's form
        </Checkbox>
        <Button type="submit">Add a webhook</Button>
      </form>
    </section>
  );
}
