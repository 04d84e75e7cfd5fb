import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from "react";
import type { Row } from "../api/types";
import { useRows } from "./useRows";

const rowHeight = 28;

interface ListBoxProps {
  label: string;
  className: string;
  /** The items whose rows are listed. */
  ids: number[];
  chosen: number;
  onChoose: (index: number) => void;
  children: (row: Row, index: number) => ReactNode;
}

/** Any number of items with one chosen, which the arrow keys move. */
export function ListBox({ label, className, ids, chosen, onChoose, children }: ListBoxProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const id = useId();
  const count = ids.length;
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 10,
  });
  const places = list.getVirtualItems().map(({ index }) => index);
  const rows = useRows(ids, places, []);
  const content = (place: number): ReactNode => {
    const row = rows.get(ids[place] ?? 0);
    return row && children(row, place);
  };
  useEffect(() => void list.scrollToIndex(chosen), [list, chosen]);
  const move = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    onChoose(Math.min(Math.max(chosen + step, 0), count - 1));
  };
  return (
    <div
      ref={scroller}
      className={`list-box scroll ${className}`}
      role="listbox"
      aria-label={label}
      aria-activedescendant={places.includes(chosen) ? `${id}-${chosen}` : undefined}
      tabIndex={0}
      onKeyDown={move}
    >
      <div style={{ height: count * rowHeight, paddingTop: (places[0] ?? 0) * rowHeight }}>
        {places.map((place) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the list takes the keys
          <div
            key={place}
            id={`${id}-${place}`}
            className="row"
            role="option"
            tabIndex={-1}
            aria-selected={place === chosen}
            onClick={() => onChoose(place)}
          >
            {content(place)}
          </div>
        ))}
      </div>
    </div>
  );
}
