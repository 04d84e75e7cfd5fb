import type { ReactNode } from "react";
import { PageTabs } from "../../components/PageTabs";
import "./label.css";

const tabs = [
  ["/label", "Your labels"],
  ["/label/batches", "Batches"],
  ["/label/annotators", "Annotators"],
] as const;

export const LabelTabs = (): ReactNode => <PageTabs tabs={tabs} />;
