import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { type Contents, useCatalog } from "../../api/state";
import type { Operand, Order, Row } from "../../api/types";
import { Answer, CriterionName, Score } from "../../components/Answer";
import { useRows } from "../../components/useRows";
import { useRowKeys } from "../../ui/hooks";
import { Badge } from "../../ui/Notice";

const rowHeight = 34;

interface TableColumn {
  operand: Operand;
  title: ReactNode;
  subtitle?: string;
  /** Pixels, and the share of any room that is left over. */
  width: [least: number, share: number];
  cell: (row: Row) => ReactNode;
}

function columnsOf({ inventory, active }: Contents): TableColumn[] {
  const text = (value: string | undefined, className = ""): ReactNode => (
    <span className={`clip ${className}`}>{value}</span>
  );
  const input = inventory.fields.find(({ part }) => part === "inputs" || part === "history");
  const columns: (TableColumn | undefined)[] = [
    {
      operand: { field: "id" },
      title: "Id",
      width: [88, 0],
      cell: (row) => (row.synthetic ? <Badge>Synthetic</Badge> : text(row.source_id, "soft")),
    },
    input && {
      operand: { field: "input", name: input.name },
      title: "Input",
      width: [170, 2],
      cell: (row) => text(row.input),
    },
    { operand: { field: "output" }, title: "Output", width: [200, 3], cell: (row) => text(row.output) },
    ...active.criteria.flatMap((criterion): (TableColumn | undefined)[] => {
      const title = <CriterionName key={criterion.id} criterion={criterion} />;
      const width: TableColumn["width"] = [
        criterion.type === "multi_select" || criterion.type === "text" ? 136 : 104,
        0,
      ];
      return [
        criterion.measure
          ? undefined
          : {
              operand: { field: "truth", criterion: criterion.id },
              title,
              subtitle: "ground truth",
              width,
              cell: (row) => <Answer value={row.truth[criterion.id]?.value} />,
            },
        ...active.evaluators
          .filter((e) => e.criterion_id === criterion.id)
          .map(
            ({ name, sent, in_use }): TableColumn => ({
              operand: { field: "score", version: in_use.id },
              title,
              subtitle: sent ? "client score" : criterion.measure ? "measure" : name,
              width,
              cell: (row) => <Score score={row.scores[in_use.id]} />,
            }),
          ),
      ];
    }),
    { operand: { field: "split" }, title: "Split", width: [68, 0], cell: (row) => text(row.split, "soft") },
  ];
  return columns.filter((column) => column !== undefined);
}

interface ItemTableProps {
  ids: number[];
  /** Changes when the user asks for other items, and the table should start again from the top. */
  view: string;
  order?: Order;
  onOrder: (order?: Order) => void;
  onOpen: (index: number) => void;
}

export function ItemTable({ ids, view, order, onOrder, onOpen }: ItemTableProps): ReactNode {
  const catalog = useCatalog();
  const columns = columnsOf(catalog);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: ids.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 15,
  });
  const places = list.getVirtualItems();
  const rows = useRows(
    ids,
    places.map(({ index }) => index),
    catalog.active.evaluators.map((e) => e.in_use.id),
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new view is the very reason to scroll
  useEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
  }, [view]);
  useRowKeys();

  const grid = {
    gridTemplateColumns: columns
      .map(({ width: [least, share] }) => (share ? `minmax(${least}px, ${share}fr)` : `${least}px`))
      .join(" "),
    minWidth: columns.reduce((sum, { width }) => sum + width[0], 24),
  };
  return (
    <div className="scroll grow item-table" ref={scroller}>
      <div className="item-head" style={grid}>
        {columns.map((column) => (
          <Heading key={JSON.stringify(column.operand)} column={column} order={order} onOrder={onOrder} />
        ))}
      </div>
      <div style={{ height: list.getTotalSize(), paddingTop: places[0]?.start }}>
        {places.map(({ index }) => {
          const row = rows.get(ids[index] ?? 0);
          return (
            <button
              type="button"
              className="item-row"
              key={ids[index]}
              style={{ ...grid, height: rowHeight }}
              onClick={() => onOpen(index)}
            >
              {row &&
                columns.map((column) => (
                  <span className="row" key={JSON.stringify(column.operand)}>
                    {column.cell(row)}
                  </span>
                ))}
            </button>
          );
        })}
      </div>
    </div>
  );
}

function Heading({
  column,
  order,
  onOrder,
}: { column: TableColumn } & Pick<ItemTableProps, "order" | "onOrder">): ReactNode {
  const { operand, title, subtitle } = column;
  const sorted =
    order !== undefined && Object.entries(operand).every(([key, value]) => order[key as keyof Operand] === value);
  const next = !sorted ? operand : order.descending ? undefined : { ...operand, descending: true };
  return (
    <button type="button" className="row" onClick={() => onOrder(next)}>
      <span className="item-heading">
        {title}
        {subtitle && <span className="clip soft">{subtitle}</span>}
      </span>
      {sorted && (order.descending ? <ArrowDown aria-label="Descending" /> : <ArrowUp aria-label="Ascending" />)}
    </button>
  );
}
