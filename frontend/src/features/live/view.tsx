import { useNavigate, useSearch } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Input } from "../../api/client";
import type { Filter } from "../../api/types";
import { AddFilter } from "../../components/AddFilter";
import { Conditions } from "../../components/Conditions";
import { Select } from "../../ui/Field";

type Span = Input<"live/graphs">["span"];

/** The traffic that Graphs and Sessions show. A graph's point narrows Sessions to its own period. */
export interface LiveSearch {
  span?: Span;
  where?: Filter[];
  period?: [from: string, to: string];
}

const spans = [
  ["hour", "Last hour"],
  ["day", "Last 24 hours"],
  ["week", "Last 7 days"],
  ["month", "Last 30 days"],
  ["year", "Last year"],
] as const;

const hours: Record<Span, number> = { hour: 1, day: 24, week: 7 * 24, month: 30 * 24, year: 365 * 24 };

/** When a span begins, to the minute, so that it is the same question for that long. */
export const startOf = (span: Span): string =>
  new Date((Math.floor(Date.now() / 60_000) - 60 * hours[span]) * 60_000).toISOString();

export interface View extends LiveSearch {
  span: Span;
  where: Filter[];
  change: (search: LiveSearch) => void;
}

export function useView(path: "/live" | "/live/sessions"): View {
  const navigate = useNavigate();
  const search: LiveSearch = useSearch({ from: path });
  const change = (edit: LiveSearch): unknown => navigate({ to: path, search: { ...search, ...edit }, replace: true });
  return { ...search, span: search.span ?? "day", where: search.where ?? [], change };
}

export function ViewTools({ view: { span, where, change } }: { view: View }): ReactNode {
  return (
    <>
      <AddFilter onAdd={(filter) => change({ where: [...where, filter] })} />
      <Select
        aria-label="Period"
        value={span}
        options={spans}
        onChange={(span) => change({ span, period: undefined })}
      />
    </>
  );
}

export function ViewConditions({ view, children }: { view: View; children?: ReactNode }): ReactNode {
  if (view.where.length === 0 && !view.period) return null;
  return (
    <div className="conditions row wrap">
      <Conditions where={view.where} onChange={(where) => view.change({ where })} />
      {children}
    </div>
  );
}

/** A stretch of time, with its day said once. */
export const periodText = (from: string, to: string): string =>
  new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" }).formatRange(
    new Date(from),
    new Date(to),
  );
