import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, Inbox } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call } from "../../api/client";
import { Button } from "../../ui/Button";
import { whole } from "../../ui/format";
import { Column, Empty, Page, Waiting } from "../../ui/Page";
import { BatchSitting } from "./BatchSitting";
import "./batches.css";

/** An invited annotator's batches, and the work on one. */
export function Guest(): ReactNode {
  const [batch, setBatch] = useState<number>();
  const { data, error } = useQuery({
    queryKey: ["home"],
    queryFn: () => call("desk/home", {}),
    enabled: !batch,
    staleTime: 0,
  });
  if (data && batch) {
    const leave = (
      <Button icon={ArrowLeft} onClick={() => setBatch(undefined)}>
        Your batches
      </Button>
    );
    return <BatchSitting batch={batch} annotator={data.annotator} leave={leave} />;
  }
  if (!data || error) return <Waiting error={error} />;
  return (
    <Page title={`Labelling as ${data.annotator}`}>
      {data.parts.length === 0 ? (
        <Empty icon={Inbox} title="Nothing is waiting for you">
          When someone gives you items to label, they show at this same link.
        </Empty>
      ) : (
        <Column narrow>
          <p className="soft">
            Read each item, and answer its questions by yourself. Every answer is saved at once, so you can stop at any
            time and come back by the same link.
          </p>
          {data.parts.map(({ batch_id, name, done, assigned }) => (
            <section className="card member" key={batch_id} aria-label={name}>
              <h2 className="clip">{name}</h2>
              <progress aria-label="Items done" value={done} max={assigned || 1} />
              <span className="soft figures">{`${whole(done)} of ${whole(assigned)}`}</span>
              <Button look={done < assigned ? "primary" : "plain"} onClick={() => setBatch(batch_id)}>
                {done === 0 ? "Start" : done < assigned ? "Continue" : "Look again"}
              </Button>
            </section>
          ))}
        </Column>
      )}
    </Page>
  );
}
