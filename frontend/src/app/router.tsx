import { createBrowserHistory, parseHref } from "@tanstack/history";
import { createRootRoute, createRoute, createRouter, lazyRouteComponent, Navigate } from "@tanstack/react-router";
import type { Filter, Scope } from "../api/types";
import { Criteria } from "../features/criteria/Criteria";
import { Data, type DataSearch } from "../features/data/Data";
import { Imports } from "../features/data/Imports";
import { Export } from "../features/export/Export";
import { Batches } from "../features/label/Batches";
import { LocalDesk } from "../features/label/BatchSitting";
import { Label } from "../features/label/Label";
import { Settle } from "../features/label/Settle";
import { Team } from "../features/label/Team";
import { Automations } from "../features/live/Automations";
import { Sampling } from "../features/live/Sampling";
import { Sessions } from "../features/live/Sessions";
import type { LiveSearch } from "../features/live/view";
import { Overview } from "../features/overview/Overview";
import { Runs } from "../features/runs/Runs";
import { Settings } from "../features/settings/Settings";
import { Waiting } from "../ui/Page";
import { App } from "./App";

const root = createRootRoute({ component: App });
const getParentRoute = (): typeof root => root;

/** Only the app's own links write a screen's parameters, and the API checks what it is sent of them. */
const trusted = <T,>(search: T): T => search;

const routeTree = root.addChildren([
  createRoute({ getParentRoute, path: "/", component: Overview, validateSearch: trusted<Scope> }),
  createRoute({ getParentRoute, path: "/data", component: Data, validateSearch: trusted<DataSearch> }),
  createRoute({
    getParentRoute,
    path: "/criteria",
    component: Criteria,
    validateSearch: trusted<{ edit?: number | "new" }>,
  }),
  createRoute({
    getParentRoute,
    path: "/label",
    component: Label,
    validateSearch: trusted<{ where?: Filter[]; criteria?: number[]; teach?: number; limit?: number; review?: number }>,
  }),
  createRoute({ getParentRoute, path: "/label/batches", component: Batches }),
  createRoute({
    getParentRoute,
    path: "/label/desk",
    component: LocalDesk,
    validateSearch: trusted<{ batch: number; annotator: string }>,
  }),
  createRoute({ getParentRoute, path: "/label/settle", component: Settle, validateSearch: trusted<{ batch: number }> }),
  createRoute({
    getParentRoute,
    path: "/label/annotators",
    component: Team,
    validateSearch: trusted<{ criterion?: number; batch?: number }>,
  }),
  createRoute({
    getParentRoute,
    path: "/align",
    // The prompt editor is half of all the scripts, so it loads when it is needed.
    component: lazyRouteComponent(() => import("../features/align/Align"), "Align"),
    validateSearch: trusted<{ criterion?: number; evaluator?: number }>,
  }),
  createRoute({
    getParentRoute,
    path: "/align/code",
    component: lazyRouteComponent(() => import("../features/code/CodePage"), "CodePage"),
    validateSearch: trusted<{ criterion?: number; evaluator?: number }>,
  }),
  createRoute({
    getParentRoute,
    path: "/data/slices",
    component: lazyRouteComponent(() => import("../features/data/Slices"), "Slices"),
    validateSearch: trusted<{ edit?: number | "new"; where?: Filter[] }>,
  }),
  createRoute({ getParentRoute, path: "/data/imports", component: Imports }),
  createRoute({ getParentRoute, path: "/runs", component: Runs }),
  createRoute({
    getParentRoute,
    path: "/runs/compare",
    component: lazyRouteComponent(() => import("../features/runs/Compare"), "Compare"),
    validateSearch: trusted<{ from?: number; to?: number }>,
  }),
  createRoute({
    getParentRoute,
    path: "/runs/prompts",
    component: lazyRouteComponent(() => import("../features/runs/Prompts"), "Prompts"),
    validateSearch: trusted<{ target?: string }>,
  }),
  createRoute({
    getParentRoute,
    path: "/live",
    component: lazyRouteComponent(() => import("../features/live/Graphs"), "Graphs"),
    validateSearch: trusted<LiveSearch>,
  }),
  createRoute({ getParentRoute, path: "/live/sessions", component: Sessions, validateSearch: trusted<LiveSearch> }),
  createRoute({ getParentRoute, path: "/live/sampling", component: Sampling }),
  createRoute({
    getParentRoute,
    path: "/live/automations",
    component: Automations,
    validateSearch: trusted<{ where?: Filter[] }>,
  }),
  createRoute({ getParentRoute, path: "/export", component: Export }),
  createRoute({ getParentRoute, path: "/settings", component: Settings }),
]);

export const router = createRouter({
  routeTree,
  // The screen goes after the "#", which leaves the token in the query alone.
  history: createBrowserHistory({
    parseLocation: () => parseHref(location.hash.slice(1) || "/", history.state),
    createHref: (href) => `${location.pathname}${location.search}#${href}`,
  }),
  defaultErrorComponent: ({ error }) => <Waiting error={error instanceof Error ? error : new Error(String(error))} />,
  defaultNotFoundComponent: () => <Navigate to="/" />,
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
