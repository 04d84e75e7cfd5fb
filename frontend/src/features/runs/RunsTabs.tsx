import type { ReactNode } from "react";
import { PageTabs } from "../../components/PageTabs";
import "./runs.css";

const tabs = [
  ["/runs", "Test runs"],
  ["/runs/compare", "Compare"],
  ["/runs/prompts", "Prompts"],
] as const;

export const RunsTabs = (): ReactNode => <PageTabs tabs={tabs} />;
