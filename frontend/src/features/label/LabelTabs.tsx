import type { ReactNode } from "react";
import { PageTabs } from "../../components/PageTabs";
import { tabs } from "../../components/tabs";
import "./label.css";

export const LabelTabs = (): ReactNode => <PageTabs tabs={tabs.label} />;
