import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { is } from "../../api/filters";
import { useAction, useData } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Maker } from "../../api/types";
import { toggled } from "../../components/EvaluatorChoice";
import { TrustBadge } from "../../components/Trust";
import { Checkbox } from "../../ui/Field";
import { count } from "../../ui/format";

/** The criteria and evaluators of a prompt or an agent, which its test runs apply. */
export function Attached({ maker }: { maker: Maker }): ReactNode {
  const { active, inventory } = useCatalog();
  const { target } = maker;
  const edit = useAction("prompts/edit");
  const { criteria, evaluators } = { ...maker, ...(edit.isPending && edit.variables) };
  const results = useData("overview", {}).data?.flatMap((standing) => standing.results);
  const items = inventory.fields.find(({ part, name }) => part === "target" && name === target)?.items ?? 0;
  return (
    <section className="stack" aria-label="Attached">
      <p className="soft">
        {"Its test runs apply what is ticked here, or everything if nothing is. "}
        <Link className="link" to="/data" search={{ where: [is({ field: "target" }, target)] }}>
          {`It has made ${count(items, "item")}.`}
        </Link>
      </p>
      {active.criteria.map(({ id, name, question, measure }) => (
        <div className="stack tight" key={id}>
          <Checkbox
            checked={criteria.includes(id)}
            onChange={(on) => edit.mutate({ target, criteria: toggled(criteria, id, on) })}
          >
            <span className="answer">{name}</span> <span className="soft">{question}</span>
          </Checkbox>
          {active.evaluators
            .filter((e) => e.criterion_id === id && e.kind !== "client" && !measure)
            .map((e) => {
              const only = e.in_use.code?.target;
              const trust = results?.find((result) => result.evaluator_id === e.id)?.trust;
              return (
                <div className="row attached-evaluator" key={e.id}>
                  <Checkbox
                    checked={only ? only === target : criteria.includes(id) || evaluators.includes(e.id)}
                    disabled={Boolean(only) || criteria.includes(id)}
                    onChange={(on) => edit.mutate({ target, evaluators: toggled(evaluators, e.id, on) })}
                  >
                    {e.name}
                  </Checkbox>
                  {trust && <TrustBadge trust={trust} />}
                </div>
              );
            })}
        </div>
      ))}
    </section>
  );
}
