import { useEffect, useEffectEvent, useState } from "react";

/** A value once it has stopped changing. */
export function useSettled<T>(value: T, milliseconds: number): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}

export type Keys = Record<string, (() => void) | undefined>;

/**
 * Handles keys, named in lower case as in "y", "arrowleft" or "mod+z". They rest while
 * the user types or a menu is open, and a page's keys rest while a dialog is open.
 * Those of "page and fields" work while the user types, too.
 */
export function useKeys(keys: Keys, place: "page" | "page and fields" | "dialog" = "page"): void {
  const handle = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element;
    const name = (event.ctrlKey || event.metaKey ? "mod+" : "") + event.key.toLowerCase();
    const taken =
      (place !== "page and fields" && target.closest("input, textarea, select, [contenteditable], [role=menu]")) ||
      (name === "enter" && target.closest("button, a") && target.matches(":focus-visible")) ||
      (place !== "dialog" && document.querySelector("[role=dialog]"));
    // A held key may move through items, but must not answer them.
    const held = event.repeat && !name.startsWith("arrow");
    const action = keys[name];
    if (!action || taken || held || event.altKey || event.defaultPrevented) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => handle(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}

/** Has the arrows, J and K move through a table's rows. */
export function useRowKeys(): void {
  const focus = (by: number) => (): void => {
    const buttons = [...document.querySelectorAll<HTMLElement>(".item-row")];
    buttons[Math.max(0, buttons.indexOf(document.activeElement as HTMLElement) + by)]?.focus();
  };
  useKeys({ arrowdown: focus(1), j: focus(1), arrowup: focus(-1), k: focus(-1) });
}
