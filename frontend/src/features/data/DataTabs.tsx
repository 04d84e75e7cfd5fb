import type { ReactNode } from "react";
import { PageTabs } from "../../components/PageTabs";

const tabs = [
  ["/data", "Items"],
  ["/data/slices", "Slices"],
  ["/data/imports", "Imports"],
] as const;

export const DataTabs = (): ReactNode => <PageTabs tabs={tabs} />;
