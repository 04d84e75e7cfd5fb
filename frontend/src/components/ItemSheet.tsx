import { ChevronDown, ChevronUp, Code } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useData } from "../api/queries";
import { useCatalog } from "../api/state";
import type { Detail, LabelPick } from "../api/types";
import { IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { whole } from "../ui/format";
import { useKeys } from "../ui/hooks";
import { Badge } from "../ui/Notice";
import { Waiting } from "../ui/Page";
import { ItemAnswers } from "./ItemAnswers";
import { ItemContent } from "./ItemContent";

/** A place in a list of items. The list is kept as it was, so a correction does not move the next item. */
export interface Opened {
  ids: number[];
  index: number;
  pick: LabelPick;
}

interface ItemSheetProps {
  opened: Opened;
  /** The criterion to show first. */
  leading?: number;
  /** What the screen behind offers to do with the item. */
  actions?: (detail: Detail) => ReactNode;
  onMove: (opened: Opened | null) => void;
}

/** The item view: an item beside all that people and evaluators said of it. */
export function ItemSheet({ opened, leading, actions, onMove }: ItemSheetProps): ReactNode {
  const { criteria, evaluators } = useCatalog().active;
  const { ids, index, pick } = opened;
  const [raw, setRaw] = useState(false);
  const versions = evaluators.map((e) => e.in_use.id);
  const { data, error } = useData("items/get", { id: ids[index] ?? 0, versions }, { keep: true });
  const step = (by: number) => (): void => {
    if (ids[index + by] !== undefined) onMove({ ...opened, index: index + by });
  };
  useKeys({ j: step(1), arrowright: step(1), k: step(-1), arrowleft: step(-1) }, "dialog");

  return (
    <Dialog
      size="sheet"
      title={data?.item.source_id ? `Item ${data.item.source_id}` : "Item"}
      onClose={() => onMove(null)}
      tools={
        <>
          {data && <Badge>{`${data.datasets.join(", ")} · ${data.item.split}`}</Badge>}
          {data?.item.synthetic && <Badge tone="accent">Synthetic</Badge>}
          <span className="grow" />
          <IconButton icon={Code} label="Show text as it is" aria-pressed={raw} onClick={() => setRaw(!raw)} />
          <span className="soft figures">{`${whole(index + 1)} of ${whole(ids.length)}`}</span>
          <IconButton icon={ChevronUp} label="Previous item (K)" onClick={step(-1)} />
          <IconButton icon={ChevronDown} label="Next item (J)" onClick={step(1)} />
        </>
      }
    >
      {data ? (
        <div className="panes" key={data.item.id}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div className="scroll grow" tabIndex={0}>
            <ItemContent item={data.item} raw={raw} />
          </div>
          {criteria.length > 0 && (
            <div className="item-answers scroll">
              {data.item.id === ids[index] && actions?.(data)}
              {criteria
                .toSorted((a, b) => Number(b.id === leading) - Number(a.id === leading))
                .map((criterion) => (
                  <ItemAnswers key={criterion.id} criterion={criterion} detail={data} pick={pick} />
                ))}
            </div>
          )}
        </div>
      ) : (
        <Waiting error={error} />
      )}
    </Dialog>
  );
}
