import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import { Archive, ArchiveRestore, ChartPie, Ellipsis, FileUp, Pencil, Play, Plus, Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { inSlice, not } from "../../api/filters";
import { useAction, useData } from "../../api/queries";
import { useCatalog, useLiveJob } from "../../api/state";
import type { Slice, SliceSize } from "../../api/types";
import { NoItems, useCommand } from "../../components/commands";
import { inWords } from "../../components/fields";
import { Figure } from "../../components/Kappa";
import { WeakSpots } from "../../components/WeakSpots";
import { Button, IconButton } from "../../ui/Button";
import { count, percent, whole } from "../../ui/format";
import { Menu, MenuItem, MenuLine } from "../../ui/Menu";
import { Badge } from "../../ui/Notice";
import { Column, Empty, Page, Waiting } from "../../ui/Page";
import { DataTabs } from "./DataTabs";
import { FillDialog } from "./FillDialog";
import { Proposals } from "./Proposals";
import { SliceDialog } from "./SliceDialog";
import "./slices.css";

export function Slices(): ReactNode {
  const { slices, inventory, active } = useCatalog();
  const navigate = useNavigate();
  const { edit, where } = useSearch({ from: "/data/slices" });
  const open = (edit?: number | "new"): unknown => navigate({ to: "/data/slices", search: { edit }, replace: true });
  const { data: coverage, error } = useData("slices/coverage", {});
  const archive = useAction("slices/archive");
  const add = (
    <Button look="primary" icon={Plus} onClick={() => open("new")}>
      Add a slice
    </Button>
  );
  if (inventory.items === 0) {
    return (
      <Page title="Data" tools={<DataTabs />}>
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
          <span className="grow" />
          {active.slices.length > 0 && add}
        </>
      }
    >
      <Column>
        {active.slices.length === 0 ? (
          <Empty icon={ChartPie} title="Find out where the product is weak" actions={add}>
            A slice is a kind of item, such as refund requests or long answers. The Overview then shows each criterion
            for each slice.
          </Empty>
        ) : !coverage ? (
          <Waiting error={error} />
        ) : (
          <section className="card" aria-label="Coverage">
            <header className="row card-head">
              <h2 className="grow">Coverage</h2>
              <Figure meaning="The items that no slice has." where={active.slices.map(({ id }) => not(inSlice(id)))}>
                <span className="soft slices-outside">{`${count(coverage.outside, "item")} in no slice (${percent(coverage.outside / inventory.items)})`}</span>
              </Figure>
            </header>
            {coverage.slices.map((size) => {
              const slice = slices.find(({ id }) => id === size.slice_id);
              return (
                slice && (
                  <SliceRow
                    key={slice.id}
                    slice={slice}
                    size={size}
                    enough={coverage.enough}
                    onEdit={() => open(slice.id)}
                  />
                )
              );
            })}
          </section>
        )}
        <WeakSpots />
        <Proposals />
        {slices.some((s) => s.archived) && <h2 className="eyebrow">Archived</h2>}
        {slices
          .filter((s) => s.archived)
          .map(({ id, name }) => (
            <div className="row" key={id}>
              <span className="grow clip">{name}</span>
              <Button icon={ArchiveRestore} onClick={() => archive.mutate({ id, archived: false })}>
                Restore
              </Button>
            </div>
          ))}
      </Column>
      {edit && <SliceDialog slice={slices.find(({ id }) => id === edit)} where={where} onClose={() => open()} />}
    </Page>
  );
}

interface SliceRowProps {
  slice: Slice;
  size: SliceSize;
  enough: number;
  onEdit: () => void;
}

function SliceRow({ slice, size, enough, onEdit }: SliceRowProps): ReactNode {
  const catalog = useCatalog();
  const command = useCommand();
  const { id, name, filter, code, judge } = slice;
  const sort = useAction("slices/sort");
  const archive = useAction("slices/archive");
  const sorting = useLiveJob(`version:${slice.version_id}`) !== undefined;
  const waiting = useData("slices/waiting", { id }).data?.length ?? 0;
  const [filling, setFilling] = useState(false);
  const undo = { label: "Undo", onClick: () => archive.mutate({ id, archived: false }) };
  const definition = [inWords(filter, catalog), code && "a function", judge && `“${judge.rubric.question}”`];
  return (
    <div className="card-line slice-row">
      <div className="source">
        <Link className="answer clip quiet-link" to="/data" search={{ where: [inSlice(id)] }}>
          {name}
        </Link>
        <span className="soft small clip">{definition.filter(Boolean).join(", and ")}</span>
      </div>
      <div className="stack tight">
        <span className="small figures clip">
          {`${count(size.items, "item")} · ${count(size.cases, "case")}`}
          {size.synthetic > 0 && ` · ${whole(size.synthetic)} synthetic`}
        </span>
        <progress aria-label={`Share of the items in ${name}`} value={size.items} max={catalog.inventory.items} />
      </div>
      <div className="row slice-state">
        {size.unsorted > 0 ? (
          <Button icon={Play} busy={sorting} title={size.error} onClick={() => sort.mutate({ id })}>
            {`${size.error && !sorting ? "Retry" : "Sort"} ${count(size.unsorted, "item")}`}
          </Button>
        ) : (
          size.thin && (
            <Badge tone="warn" title={`With fewer than ${enough} cases, its figures are too uncertain to act on.`}>
              Too small to judge by
            </Badge>
          )
        )}
        {waiting > 0 && <Button onClick={() => setFilling(true)}>{`Review ${waiting}`}</Button>}
      </div>
      <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${name}`} />}>
        <MenuItem icon={Pencil} onSelect={onEdit}>
          Edit…
        </MenuItem>
        <MenuItem icon={Sparkles} onSelect={() => setFilling(true)}>
          Write more like it…
        </MenuItem>
        <MenuItem icon={FileUp} onSelect={() => command("import")}>
          Import more…
        </MenuItem>
        <MenuLine />
        <MenuItem
          icon={Archive}
          onSelect={() =>
            archive.mutateAsync({ id, archived: true }).then(() => toast(`Archived “${name}”`, { action: undo }))
          }
        >
          Archive
        </MenuItem>
      </Menu>
      {size.error && !sorting && <p className="small doubt slice-error">{size.error}</p>}
      {filling && (
        <FillDialog slice={slice} wanted={Math.max(5, enough - size.cases)} onClose={() => setFilling(false)} />
      )}
    </div>
  );
}
