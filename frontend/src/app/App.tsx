import { Outlet } from "@tanstack/react-router";
import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import { Toaster } from "sonner";
import { useData } from "../api/queries";
import { CatalogContext, StateContext, useModelWatch, usePolledState } from "../api/state";
import { Welcome } from "../features/welcome/Welcome";
import { Failure } from "../ui/Notice";
import { Waiting } from "../ui/Page";
import { Commands } from "./Commands";
import { Sidebar } from "./Sidebar";
import { useTheme } from "./useTheme";
import "./app.css";

export function App(): ReactNode {
  const { data: state, error } = usePolledState();
  const theme = state?.preferences.theme ?? "system";
  useTheme(theme);
  if (!state) return <Waiting error={error} />;
  return (
    <StateContext value={state}>
      <Tooltip.Provider delayDuration={350} disableHoverableContent>
        <Commands>
          <div className="app">
            <Failure error={error} />
            {state.benchmark ? <Benchmark key={state.benchmark.key} /> : <Welcome />}
          </div>
        </Commands>
        <Toaster theme={theme} position="bottom-right" offset={{ bottom: 80, right: 16 }} closeButton />
      </Tooltip.Provider>
    </StateContext>
  );
}

function Benchmark(): ReactNode {
  const { data: catalog, error } = useData("catalog", {});
  useModelWatch();
  return (
    <div className="panes">
      <Sidebar alarmed={catalog?.automations.some(({ state }) => state?.alarm)} />
      {catalog ? (
        <CatalogContext value={catalog}>
          <Outlet />
        </CatalogContext>
      ) : (
        <Waiting error={error} />
      )}
    </div>
  );
}
