import { useQueries } from "@tanstack/react-query";
import { useRef } from "react";
import { dataQuery } from "../api/queries";
import type { Row } from "../api/types";

const pageSize = 50;

/** Loads the rows at some places in a list of ids, a page at a time, and gives them by id. */
export function useRows(ids: number[], places: number[], versions: number[]): Map<number, Row> {
  const pages = [...new Set(places.map((place) => Math.floor(place / pageSize)))];
  const loaded = useQueries({
    queries: pages.map((page) =>
      dataQuery("items/rows", { ids: ids.slice(page * pageSize, (page + 1) * pageSize), versions }),
    ),
  });
  // Rows that were on screen stay there while a changed list loads.
  const last = useRef(new Map<number, Row>());
  const rows = new Map(loaded.some((page) => page.isPending) ? last.current : []);
  for (const row of loaded.flatMap((page) => page.data ?? [])) rows.set(row.id, row);
  last.current = rows;
  return rows;
}
