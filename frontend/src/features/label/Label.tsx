import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { ChevronDown, UserRound, X } from "lucide-react";
import type { ReactNode } from "react";
import { call, shown } from "../../api/client";
import { useAppState, useCatalog } from "../../api/state";
import { NoCriteria, NoItems } from "../../components/commands";
import { hasKappa } from "../../components/rubric";
import { Button } from "../../ui/Button";
import { Select } from "../../ui/Field";
import { Menu, MenuCheck } from "../../ui/Menu";
import { Page, Waiting } from "../../ui/Page";
import { Sitting } from "./Sitting";
import "./label.css";

export function Label(): ReactNode {
  const { inventory, active } = useCatalog();
  const { annotator } = useAppState().preferences;
  const navigate = useNavigate();
  const { where = [], criteria: wanted, teach, limit } = useSearch({ from: "/label" });
  // Text takes longer to answer, so it is asked for only when chosen or alone.
  const choices = [
    active.criteria.filter(({ id }) => wanted?.includes(id)),
    active.criteria.filter(hasKappa),
    active.criteria,
  ];
  const criteria = choices.find((list) => list.length > 0) ?? [];
  const ids = criteria.map(({ id }) => id);

  // The queue is fetched once, so that answering an item does not take it away from Back.
  const input = { criteria: ids, filter: { all: where }, teach, limit };
  const queue = useQuery({
    queryKey: ["queue", shown.benchmark, annotator, inventory.items, input],
    queryFn: () => call("labels/queue", input),
    enabled: ids.length > 0,
    gcTime: 0,
  });

  if (inventory.items === 0 || ids.length === 0) {
    return <Page title="Label">{inventory.items === 0 ? <NoItems /> : <NoCriteria />}</Page>;
  }
  const teacher =
    ids.length === 1
      ? active.evaluators.findLast((e) => e.criterion_id === ids[0] && (e.in_use.judge || e.in_use.fit))
      : undefined;
  const toggle = (id: number): void => {
    const next = ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
    if (next.length > 0) navigate({ to: "/label", search: { where, criteria: next }, replace: true });
  };
  return (
    <Page
      title="Label"
      tools={
        <>
          {active.criteria.length > 1 && (
            <Menu
              align="start"
              trigger={
                <Button>
                  {`${ids.length} of ${active.criteria.length} criteria`}
                  <ChevronDown />
                </Button>
              }
            >
              {active.criteria.map(({ id, name }) => (
                <MenuCheck key={id} checked={ids.includes(id)} onSelect={() => toggle(id)}>
                  {name}
                </MenuCheck>
              ))}
            </Menu>
          )}
          {teacher && !limit && (
            <Select
              aria-label="Order"
              title="Items that the evaluator is unsure of teach it most. Only the random ones count in headline figures."
              value={Number(Boolean(teach))}
              options={[
                [0, "Random order"],
                [1, "Mix in what teaches most"],
              ]}
              onChange={(on) =>
                navigate({
                  to: "/label",
                  search: { where, criteria: ids, teach: on ? teacher.in_use.id : undefined },
                  replace: true,
                })
              }
            />
          )}
          {where.length > 0 && (
            <Link
              className="badge tone-accent"
              to="/label"
              search={{ criteria: wanted }}
              title="Label all items instead"
            >
              {queue.data?.pick === "score"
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
      {queue.data ? (
        <Sitting key={queue.dataUpdatedAt} queue={queue.data} criteria={criteria} onAgain={queue.refetch} />
      ) : (
        <Waiting error={queue.error} />
      )}
    </Page>
  );
}
