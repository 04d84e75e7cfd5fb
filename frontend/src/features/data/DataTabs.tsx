import type { ReactNode } from "react";
import { PageTabs } from "../../components/PageTabs";

const tabs = [
  ["/data", "Items"],
  ["/data/slices", "Slices"],
] as const;

export const DataTabs = (): ReactNode => <PageTabs tabs={tabs} />;
