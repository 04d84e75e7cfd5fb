import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import "./label.css";

const tabs = [
  ["/label", "Your labels"],
  ["/label/batches", "Batches"],
  ["/label/annotators", "Annotators"],
] as const;

export function LabelTabs(): ReactNode {
  return (
    <div className="tabs label-tabs">
      {tabs.map(([to, name]) => (
        <Link key={to} to={to} activeOptions={{ exact: true, includeSearch: false }}>
          {name}
        </Link>
      ))}
    </div>
  );
}
