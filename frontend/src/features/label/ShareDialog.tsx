import { useQuery } from "@tanstack/react-query";
import { Link2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call, shown } from "../../api/client";
import { useAction } from "../../api/queries";
import type { Batch } from "../../api/types";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Field, Input } from "../../ui/Field";
import { Badge, Failure, Notice } from "../../ui/Notice";
import { Waiting } from "../../ui/Page";

const port = 7701;

export function ShareDialog({ batches, onClose }: { batches: Batch[]; onClose: () => void }): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: ["sharing", shown.benchmark],
    queryFn: () => call("share/state", {}),
    gcTime: 0,
  });
  const [typed, setTyped] = useState<string>();
  const [tls, setTLS] = useState<{ certificate?: string; key?: string }>({});
  const [links, setLinks] = useState<Record<string, string | undefined>>({});
  const start = useAction("share/start", { showsError: true });
  const stop = useAction("share/stop");
  const invite = useAction("share/invite");
  const revoke = useAction("share/revoke");
  const address = typed ?? `${data?.hosts[0]}:${port}`;
  const people = [
    ...batches.flatMap(({ members }) => members.map(({ annotator }) => annotator)),
    ...(data?.invited ?? []),
  ];
  const key = (name: string): string => name.toLowerCase();
  const showLink = (name: string, url?: string): void => {
    setLinks({ ...links, [name]: url });
    refetch();
  };
  const pem = (label: string, part: keyof typeof tls): ReactNode => (
    <Field label={label}>
      <input
        type="file"
        className="small"
        onChange={async ({ target }) => setTLS({ ...tls, [part]: await target.files?.[0]?.text() })}
      />
    </Field>
  );

  return (
    <Dialog title="Share by link" onClose={onClose}>
      {data ? (
        <div className="dialog-body stack scroll">
          <p className="soft">
            Each annotator gets a link of their own, which reaches their batches and nothing else. It works while this
            benchmark is open and sharing is on.
          </p>
          <label className="row">
            <input
              type="checkbox"
              role="switch"
              aria-checked={data.url !== ""}
              checked={data.url !== ""}
              onChange={() =>
                data.url
                  ? stop.mutate({}, { onSuccess: () => refetch() })
                  : start.mutate({ address, ...tls }, { onSuccess: () => refetch() })
              }
            />
            <strong>Share</strong>
            <span className="soft clip">{data.url || "Off"}</span>
          </label>
          <Failure error={start.error} />
          {data.url === "" && (
            <>
              <Field
                label="Address"
                hint={`This computer has ${data.hosts.join(", ")}. Keep to the same one, since links hold it.`}
              >
                <Input value={address} onChange={setTyped} />
              </Field>
              <div className="share-tls">
                {pem("TLS certificate (optional)", "certificate")}
                {pem("Its private key", "key")}
              </div>
            </>
          )}
          {data.url.startsWith("http:") && (
            <Notice tone="warn">Without a certificate, others on the network can read the items and the links.</Notice>
          )}
          {people
            .filter((name, i) => people.findIndex((other) => key(other) === key(name)) === i)
            .map((name) => {
              const invited = data.invited.some((other) => key(other) === key(name));
              const link = links[name];
              const action = invited ? "Replace the link" : "Make a link";
              return (
                <div className="stack tight guest" key={name}>
                  <div className="row">
                    <span className="answer clip">{name}</span>
                    {invited && <Badge tone="accent">Has a link</Badge>}
                    <span className="grow" />
                    {invited && (
                      <Button
                        look="ghost"
                        aria-label={`Revoke the link of ${name}`}
                        onClick={() => revoke.mutate({ name }, { onSuccess: () => showLink(name) })}
                      >
                        Revoke
                      </Button>
                    )}
                    <Button
                      icon={Link2}
                      disabled={!data.url}
                      aria-label={`${action} for ${name}`}
                      onClick={() => invite.mutate({ name }, { onSuccess: ({ url }) => showLink(name, url) })}
                    >
                      {action}
                    </Button>
                  </div>
                  {typeof link === "string" && (
                    <Field label={`Link for ${name}`} hint="Copy it now: it is not stored, and cannot be shown again.">
                      <Input
                        readOnly
                        autoFocus
                        value={link}
                        onFocus={({ target }) => target.select()}
                        onChange={() => {}}
                      />
                    </Field>
                  )}
                </div>
              );
            })}
        </div>
      ) : (
        <Waiting error={error} />
      )}
    </Dialog>
  );
}
