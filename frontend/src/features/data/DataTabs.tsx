import type { ReactNode } from "react";
import { PageTabs } from "../../components/PageTabs";
import { tabs } from "../../components/tabs";

export const DataTabs = (): ReactNode => <PageTabs tabs={tabs.data} />;
