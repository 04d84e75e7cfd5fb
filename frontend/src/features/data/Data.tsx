import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { FileUp, SearchX, Tag, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useData } from "../../api/queries";
import { useCatalog } from "../../api/state";
import type { Filter, Order } from "../../api/types";
import { AddFilter } from "../../components/AddFilter";
import { CollectDialog } from "../../components/CollectDialog";
import { Conditions } from "../../components/Conditions";
import { NoItems, useCommand } from "../../components/commands";
import { ItemSheet, type Opened } from "../../components/ItemSheet";
import { Button } from "../../ui/Button";
import { Input } from "../../ui/Field";
import { count, whole } from "../../ui/format";
import { useKeys, useSettled } from "../../ui/hooks";
import { Empty, Page, Waiting } from "../../ui/Page";
import { DataTabs } from "./DataTabs";
import { ItemTable } from "./ItemTable";
import "./data.css";

export interface DataSearch {
  where?: Filter[];
  order?: Order;
}

export function Data(): ReactNode {
  const catalog = useCatalog();
  const command = useCommand();
  const navigate = useNavigate();
  const { where = [], order }: DataSearch = useSearch({ from: "/data" });
  const change = (search: DataSearch): unknown =>
    navigate({ to: "/data", search: { where, order, ...search }, replace: true });
  const [text, setText] = useState("");
  const sought = useSettled(text.trim(), 150);
  const all: Filter[] = sought ? [...where, { field: "anything", op: "contains", value: sought }] : where;
  const { data, error } = useData("items/select", { filter: { all }, order: order ? [order] : [] }, { keep: true });
  const [opened, setOpened] = useState<Opened | null>(null);
  const [collecting, setCollecting] = useState(false);
  useKeys({ "/": () => document.getElementById("search")?.focus() });

  const total = catalog.inventory.items;
  if (total === 0) {
    return (
      <Page title="Data">
        <NoItems />
      </Page>
    );
  }
  return (
    <Page
      title="Data"
      tools={
        <>
          <DataTabs />
          <Input
            id="search"
            type="search"
            aria-label="Search"
            placeholder="Search all text"
            size={20}
            value={text}
            onChange={setText}
          />
          <AddFilter onAdd={(filter) => change({ where: [...where, filter] })} />
          <span className="soft figures grow count" role="status">
            {data && data.ids.length < total
              ? `${whole(data.ids.length)} of ${count(total, "item")}`
              : count(total, "item")}
          </span>
          {all.length > 0 && (
            <Link className="button" to="/label" search={{ where: all }}>
              <Tag />
              Label these
            </Link>
          )}
          {catalog.active.asked.length > 0 && (
            <Button icon={Users} onClick={() => setCollecting(true)}>
              Collect ground truth
            </Button>
          )}
          <Button icon={FileUp} onClick={() => command("import")}>
            Import
          </Button>
        </>
      }
    >
      {where.length > 0 && (
        <div className="conditions row wrap">
          <Conditions where={where} onChange={(where) => change({ where })} />
          <Link className="link small" to="/data/slices" search={{ edit: "new", where: all }}>
            Save as a slice
          </Link>
        </div>
      )}
      {!data && <Waiting error={error} />}
      {data?.ids.length === 0 && (
        <Empty
          icon={SearchX}
          title="No item matches"
          actions={
            <Button
              onClick={() => {
                setText("");
                change({ where: [] });
              }}
            >
              Show all items
            </Button>
          }
        >
          Try other words, or remove a filter.
        </Empty>
      )}
      {data && data.ids.length > 0 && (
        <ItemTable
          view={JSON.stringify([all, order])}
          ids={data.ids}
          order={order}
          onOrder={(order) => change({ order })}
          onOpen={(index) => setOpened({ ...data, index })}
        />
      )}
      {collecting && (
        <CollectDialog chosen={all.length > 0 ? { all } : undefined} onClose={() => setCollecting(false)} />
      )}
      {opened && <ItemSheet opened={opened} onMove={setOpened} />}
    </Page>
  );
}
