import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import { Toaster } from "sonner";
import { Guest } from "../features/label/Guest";
import { useTheme } from "./useTheme";

/** What an annotator's link opens. */
export function GuestApp(): ReactNode {
  useTheme("system");
  return (
    <Tooltip.Provider delayDuration={350} disableHoverableContent>
      <div className="app">
        <Guest />
      </div>
      <Toaster theme="system" position="bottom-right" offset={{ bottom: 56, right: 16 }} closeButton />
    </Tooltip.Provider>
  );
}
