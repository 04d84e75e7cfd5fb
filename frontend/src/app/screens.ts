import {
  Activity,
  FileDown,
  FlaskConical,
  Gauge,
  ListChecks,
  type LucideIcon,
  Scale,
  Settings,
  Table2,
  Tag,
} from "lucide-react";

/** The sidebar's screens, with the names and paths of their further tabs. */
export const screens: [path: string, name: string, icon: LucideIcon, tabs?: Record<string, string>][] = [
  ["/", "Overview", Gauge],
  ["/data", "Data", Table2, { Slices: "/data/slices", Imports: "/data/imports" }],
  ["/criteria", "Criteria", ListChecks],
  ["/label", "Label", Tag, { Batches: "/label/batches", Annotators: "/label/annotators" }],
  ["/align", "Align", Scale],
  ["/runs", "Runs", FlaskConical, { Compare: "/runs/compare", Prompts: "/runs/prompts" }],
  [
    "/live",
    "Live",
    Activity,
    { Sessions: "/live/sessions", Sampling: "/live/sampling", Automations: "/live/automations" },
  ],
  ["/export", "Export", FileDown],
  ["/settings", "Settings", Settings],
];
