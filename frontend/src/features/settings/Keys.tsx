import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { call, shown } from "../../api/client";
import { useAction } from "../../api/queries";
import { useAppState } from "../../api/state";
import { Button } from "../../ui/Button";
import { Field, Input } from "../../ui/Field";
import { Failure, Notice } from "../../ui/Notice";

/** The keys with which the user's programs reach this benchmark. */
export function Keys({ address }: { address: ReactNode }): ReactNode {
  const { preferences, window: inWindow } = useAppState();
  const { data, error, refetch } = useQuery({
    queryKey: ["keys", shown.benchmark, preferences.api_address],
    queryFn: () => call("keys/list", {}),
    staleTime: 0,
  });
  const [name, setName] = useState("");
  const add = useAction("keys/add");
  const revoke = useAction("keys/revoke");
  const url = inWindow ? data?.url : location.origin;
  const changed = { onSuccess: () => refetch() };
  return (
    <section className="card stack settings-card" id="api" aria-label="API">
      <h2>API</h2>
      <p className="soft">
        With a key, your own program can record live traffic and drive test runs in this benchmark. It sees a run's
        cases, and no labels, scores or references.
        {url && ` The API is described at ${url}/v1/openapi.json.`}
      </p>
      {address}
      <Failure error={error} />
      {data?.problem && <Notice tone="bad">{data.problem}</Notice>}
      {data?.keys.map((key) => (
        <div className="row" key={key}>
          <span className="answer clip grow">{key}</span>
          <Button aria-label={`Revoke ${key}`} onClick={() => revoke.mutate({ name: key }, changed)}>
            Revoke
          </Button>
        </div>
      ))}
      {add.data && data?.keys.includes(add.variables.name.trim()) && (
        <Field label={`The key for “${add.variables.name}”`} hint="Copy it now: it cannot be shown again.">
          <Input readOnly value={add.data.key} onChange={() => {}} onFocus={(event) => event.target.select()} />
        </Field>
      )}
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          add.mutate({ name }, changed);
          setName("");
        }}
      >
        <Input
          className="input grow"
          required
          aria-label="Name of a new key"
          placeholder="Name of the program"
          value={name}
          onChange={setName}
        />
        <Button type="submit">Make a key</Button>
      </form>
    </section>
  );
}
