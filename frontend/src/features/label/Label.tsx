import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { ChevronDown, UserRound, X } from "lucide-react";
import type { ReactNode } from "react";
import { call, shown } from "../../api/client";
import { exists, inSplit, not } from "../../api/filters";
import { useAppState, useCatalog } from "../../api/state";
import type { Criterion } from "../../api/types";
import { NoCriteria, NoItems } from "../../components/commands";
import { hasKappa } from "../../components/rubric";
import { Button } from "../../ui/Button";
import { Select } from "../../ui/Field";
import { Menu, MenuCheck } from "../../ui/Menu";
import { Page, Waiting } from "../../ui/Page";
import { LabelTabs } from "./LabelTabs";
import { type Desk, Sitting } from "./Sitting";

export function Label(): ReactNode {
  const { inventory, active } = useCatalog();
  const { annotator } = useAppState().preferences;
  const { where = [], criteria: wanted, teach, limit, review } = useSearch({ from: "/label" });
  // Text takes longer to answer, so it is asked for only when chosen or alone.
  const choices = [
    active.asked.filter(({ id }) => wanted?.includes(id)), // One that applies to a slice would narrow the queue for the others.
    active.asked.filter((c) => hasKappa(c) && !c.slice_id),
    active.asked.filter(hasKappa).slice(0, 1),
    active.asked,
  ];
  const criteria = choices.find((list) => list.length > 0) ?? [];
  const ids = criteria.map(({ id }) => id);
  // A review shows scores, so it leaves the test split held out.
  const reviewed = review
    ? [exists({ field: "score", version: review }), criteria[0]?.test_seen ? {} : not(inSplit("test"))]
    : [];

  // The queue is fetched once, so that answering an item does not take it away from Back.
  const input = { criteria: ids, filter: { all: [...where, ...reviewed] }, teach, limit };
  const queue = useQuery({
    queryKey: ["queue", shown.benchmark, annotator, inventory.items, input],
    queryFn: () => call("labels/queue", input),
    enabled: ids.length > 0,
    gcTime: 0,
  });

  if (inventory.items === 0 || ids.length === 0) {
    return <Page title="Label">{inventory.items === 0 ? <NoItems /> : <NoCriteria />}</Page>;
  }
  const { data } = queue;
  const desk: Desk | undefined = data && {
    ...data,
    task: (id) => call("labels/task", { id, review }),
    save: (item_id, criterion_id, said) => {
      const pick = data.by_score.includes(item_id) ? "score" : data.pick;
      return call("labels/save", { item_id, criterion_id, pick, reviewing: review !== undefined, ...said });
    },
  };
  return (
    <Page
      title="Label"
      tools={
        <>
          <LabelTabs />
          <Choices criteria={criteria} />
          {where.length > 0 && (
            <Link
              className="badge tone-accent"
              to="/label"
              search={{ criteria: wanted }}
              title="Label all items instead"
            >
              {data?.pick === "score"
                ? "Picked by score: left out of headline figures"
                : limit
                  ? "Spot check"
                  : "Filtered items"}
              <X />
            </Link>
          )}
          <span className="grow" />
          <Link className="button ghost" to="/settings" title="Change your name">
            <UserRound />
            {`Labelling as ${annotator}`}
          </Link>
        </>
      }
    >
      {desk ? (
        <Sitting
          key={queue.dataUpdatedAt}
          desk={desk}
          criteria={criteria}
          onAgain={queue.refetch}
          leave={
            <Link className="button primary" to="/">
              See the overview
            </Link>
          }
        />
      ) : (
        <Waiting error={queue.error} />
      )}
    </Page>
  );
}

/** Which criteria to answer, and for a single one, how its evaluators take part. */
function Choices({ criteria }: { criteria: Criterion[] }): ReactNode {
  const { active } = useCatalog();
  const navigate = useNavigate();
  const { where, teach, limit, review } = useSearch({ from: "/label" });
  const ids = criteria.map(({ id }) => id);
  const go = (criteria: number[], mode = {}): unknown =>
    navigate({ to: "/label", search: { where, criteria, ...mode }, replace: true });
  const toggle = (id: number): void => {
    const next = ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
    if (next.length > 0) go(next);
  };
  const evaluators = active.evaluators.filter((e) => ids.length === 1 && e.criterion_id === ids[0]);
  const modes = evaluators.flatMap(({ name, kind, in_use: { id } }): [string, string][] => [
    ...(kind === "client" ? [] : [[`teach ${id}`, `Blind, with what teaches “${name}” most`] as [string, string]]),
    [`review ${id}`, `Review the scores of “${name}”`],
  ]);
  return (
    <>
      {active.asked.length > 1 && (
        <Menu
          align="start"
          trigger={
            <Button>
              {`${ids.length} of ${active.asked.length} criteria`}
              <ChevronDown />
            </Button>
          }
        >
          {active.asked.map(({ id, name }) => (
            <MenuCheck key={id} checked={ids.includes(id)} onSelect={() => toggle(id)}>
              {name}
            </MenuCheck>
          ))}
        </Menu>
      )}
      {modes.length > 0 && !limit && (
        <Select
          aria-label="Mode"
          title="Only blind answers to random items count in headline figures."
          value={review ? `review ${review}` : teach ? `teach ${teach}` : ""}
          options={[["", "Blind, in random order"], ...modes]}
          onChange={(mode) => {
            const [kind = "", version] = mode.split(" ");
            go(ids, kind ? { [kind]: Number(version) } : {});
            (document.activeElement as HTMLElement | null)?.blur();
          }}
        />
      )}
    </>
  );
}
