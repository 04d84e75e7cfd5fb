import type { ReactNode } from "react";
import { useAppState } from "../api/state";
import { Dialog } from "../ui/Dialog";
import "./shortcuts.css";

export const modifier = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";

/** Each group has what its keys do, and the keys, parted by commas. */
const groups: Record<string, Record<string, string>> = {
  Anywhere: { Commands: `${modifier} K`, "This list": "?", "Close a dialog": "Esc" },
  "In the window": {
    "Overview to Live": `${modifier} 1–7`,
    Import: `${modifier} I`,
    Export: `${modifier} E`,
    "New benchmark": `${modifier} N`,
    "Open a benchmark": `${modifier} O`,
    "Close it": `${modifier} W`,
    Settings: `${modifier} ,`,
  },
  Lists: { Search: "/", "Next or previous item": "J, K, ↓, ↑", "Open an item": "Enter" },
  Labelling: {
    "Yes or no": "Y, N",
    "A level or a tag": "0–9",
    "Next question or item": "Enter",
    "Choose a question": "↑, ↓",
    "Go back, or skip": "←, →",
    "Clear the answer": "Backspace",
    Undo: `U, ${modifier} Z`,
    "Write a note": "C",
    "Show the raw text": "R",
    "Flag an item of a batch": "F",
  },
  "An opened disagreement": {
    "The score is right": "R",
    "Make it an example": "E",
    "Write a note for the judge": "N",
    "Ask for a second opinion": "S",
  },
  "Code editor": { "Try the code": `${modifier} Enter` },
};

export function Shortcuts({ onClose }: { onClose: () => void }): ReactNode {
  const { window: inWindow } = useAppState();
  return (
    <Dialog title="Keyboard shortcuts" size="wide" onClose={onClose}>
      <div className="dialog-body scroll">
        <div className="shortcuts">
          {Object.entries(groups)
            .filter(([place]) => inWindow || place !== "In the window")
            .map(([place, keys]) => (
              <section key={place}>
                <h3 className="eyebrow">{place}</h3>
                {Object.entries(keys).map(([does, names]) => (
                  <div className="row" key={does}>
                    <span className="grow">{does}</span>
                    {names.split(", ").map((name) => (
                      <kbd key={name}>{name}</kbd>
                    ))}
                  </div>
                ))}
              </section>
            ))}
        </div>
      </div>
    </Dialog>
  );
}
