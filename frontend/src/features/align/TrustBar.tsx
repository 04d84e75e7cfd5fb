import { Link, type LinkProps } from "@tanstack/react-router";
import { Tag } from "lucide-react";
import type { ReactNode } from "react";
import { useAction } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Criterion, Evaluator, Result } from "../../api/types";
import { labelsForTrust, spotCheck, TrustBadge } from "../../components/Trust";
import { Button } from "../../ui/Button";

interface TrustBarProps {
  criterion: Criterion;
  evaluator: Evaluator;
  result: Result;
}

/** Whether the evaluator can be trusted, why, and the button that moves it on. */
export function TrustBar({ criterion, evaluator, result }: TrustBarProps): ReactNode {
  const { trust } = result;
  const { inventory, labelled } = useCatalog();
  const confirm = useAction("criteria/edit");
  const [unchecked] = trust.spot_checks;
  const canLabel = (labelled[criterion.id] ?? 0) < inventory.items;
  const teach: LinkProps = { to: "/label", search: { criteria: [criterion.id], teach: evaluator.in_use.id } };
  return (
    <div className="row trust-bar">
      <TrustBadge trust={trust} />
      <span className="grow small two-lines">
        {trust.reason}
        {unchecked && ` It has not been checked on “${unchecked.name}”.`}
      </span>
      {trust.next === "confirm" && (
        <Button onClick={() => confirm.mutate({ id: criterion.id, labels_hold: true })}>They still hold</Button>
      )}
      {canLabel && (
        <Link
          className="button"
          {...(unchecked
            ? spotCheck(result, unchecked.filter)
            : trust.next === "label"
              ? labelsForTrust(result)
              : teach)}
        >
          <Tag />
          {unchecked ? "Spot check" : "Label next"}
        </Link>
      )}
    </div>
  );
}
