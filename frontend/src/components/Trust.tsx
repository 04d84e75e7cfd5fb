import type { LinkProps } from "@tanstack/react-router";
import { BadgeCheck, type LucideIcon, ShieldAlert, ShieldCheck, ShieldQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { inSplit } from "../api/filters";
import type { Filter, Result, Trust } from "../api/types";
import { Badge, type Tone } from "../ui/Notice";
import { Tip } from "../ui/Tip";

const spotCheckItems = 20;

const looks: Record<Trust["status"], [Tone, LucideIcon]> = {
  unchecked: ["plain", ShieldQuestion],
  not_yet: ["warn", ShieldAlert],
  trusted: ["good", ShieldCheck],
  validated: ["accent", BadgeCheck],
};

export function TrustBadge({ trust }: { trust: Trust }): ReactNode {
  const [tone, icon] = looks[trust.status];
  return (
    <Tip text={trust.reason}>
      <Badge tone={tone} icon={icon}>
        {trust.headline}
      </Badge>
    </Tip>
  );
}

/** A tuned version is measured on the test split, so only labels there can settle its trust. */
const heldOut = ({ split }: Result): Filter[] => (split ? [inSplit(split)] : []);

export function labelsForTrust(result: Result): LinkProps {
  return { to: "/label", search: { criteria: [result.criterion_id], where: heldOut(result) } };
}

export function spotCheck(result: Result, part: Filter): LinkProps {
  const where = [part, ...heldOut(result)];
  return { to: "/label", search: { criteria: [result.criterion_id], where, limit: spotCheckItems } };
}
