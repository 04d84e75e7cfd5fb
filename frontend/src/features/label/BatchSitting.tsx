import { useQuery } from "@tanstack/react-query";
import { Link, useSearch } from "@tanstack/react-router";
import { ArrowLeft, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { call, shown } from "../../api/client";
import { Badge } from "../../ui/Notice";
import { Page, Waiting } from "../../ui/Page";
import { type Desk, Sitting } from "./Sitting";

interface BatchSittingProps {
  batch: number;
  annotator: string;
  /** Leads back to the list of batches. */
  leave: ReactNode;
}

/** An annotator's part of a batch, from where they stopped. */
export function BatchSitting({ batch, annotator, leave }: BatchSittingProps): ReactNode {
  const seat = { annotator, batch_id: batch };
  const { data, error, dataUpdatedAt, refetch } = useQuery({
    queryKey: ["sitting", shown.benchmark, seat],
    queryFn: () => call("desk/sit", seat),
    gcTime: 0,
  });
  const desk: Desk | undefined = data && {
    ...data,
    total: data.ids.length,
    task: (item_id) => call("desk/task", { ...seat, item_id }),
    save: (item_id, criterion_id, said) => {
      const criterion_version = data.criteria.find(({ id }) => id === criterion_id)?.version;
      return call("desk/answer", { ...seat, item_id, criterion_id, criterion_version, ...said });
    },
    mark: (item_id, mark) => call("desk/mark", { ...seat, item_id, ...mark }),
  };
  return (
    <Page
      title={data?.name ?? "Batch"}
      tools={
        <>
          <Badge icon={UserRound}>{annotator}</Badge>
          <span className="grow" />
          {leave}
        </>
      }
    >
      {data && desk ? (
        <Sitting key={dataUpdatedAt} desk={desk} criteria={data.criteria} onAgain={refetch} leave={leave} />
      ) : (
        <Waiting error={error} />
      )}
    </Page>
  );
}

/** The same for someone who has picked their name at this computer. */
export function LocalDesk(): ReactNode {
  const { batch, annotator } = useSearch({ from: "/label/desk" });
  return (
    <BatchSitting
      batch={batch}
      annotator={annotator}
      leave={
        <Link className="button" to="/label/batches">
          <ArrowLeft />
          All batches
        </Link>
      }
    />
  );
}
