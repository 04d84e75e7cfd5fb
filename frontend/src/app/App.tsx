import { Outlet } from "@tanstack/react-router";
import { Tooltip } from "radix-ui";
import { type ReactNode, useEffect } from "react";
import { Toaster } from "sonner";
import { useData } from "../api/queries";
import { CatalogContext, StateContext, useModelWatch, usePolledState } from "../api/state";
import type { State } from "../api/types";
import { Welcome } from "../features/welcome/Welcome";
import { Failure } from "../ui/Notice";
import { Waiting } from "../ui/Page";
import { Commands } from "./Commands";
import { Sidebar } from "./Sidebar";
import "./app.css";

type Theme = State["preferences"]["theme"];

function useTheme(theme: Theme): void {
  useEffect(() => {
    const system = matchMedia("(prefers-color-scheme: dark)");
    const apply = (): void => {
      document.documentElement.dataset.theme = theme === "system" ? (system.matches ? "dark" : "light") : theme;
    };
    apply();
    system.addEventListener("change", apply);
    return () => system.removeEventListener("change", apply);
  }, [theme]);
}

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
        <Toaster theme={theme} position="bottom-right" offset={{ bottom: 56, right: 16 }} closeButton />
      </Tooltip.Provider>
    </StateContext>
  );
}

function Benchmark(): ReactNode {
  const { data: catalog, error } = useData("catalog", {});
  useModelWatch();
  return (
    <div className="panes">
      <Sidebar />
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
