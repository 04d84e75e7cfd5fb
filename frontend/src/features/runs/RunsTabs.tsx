import type { ReactNode } from "react";
import { PageTabs } from "../../components/PageTabs";
import { tabs } from "../../components/tabs";
import "./runs.css";

export const RunsTabs = (): ReactNode => <PageTabs tabs={tabs.runs} />;
