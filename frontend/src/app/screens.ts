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
import { type TabList, tabs } from "../components/tabs";

/** The sidebar's screens. */
export const screens: [path: string, name: string, icon: LucideIcon, tabs?: TabList][] = [
  ["/", "Overview", Gauge],
  ["/data", "Data", Table2, tabs.data],
  ["/criteria", "Criteria", ListChecks],
  ["/label", "Label", Tag, tabs.label],
  ["/align", "Align", Scale],
  ["/runs", "Runs", FlaskConical, tabs.runs],
  ["/live", "Live", Activity, tabs.live],
  ["/export", "Export", FileDown],
  ["/settings", "Settings", Settings],
];
