import { Link, type LinkProps } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { TabList } from "./tabs";

interface PageTabsProps {
  tabs: TabList;
  /** Goes along to the first two, which show the same things. */
  search?: LinkProps["search"];
}

/** The parts of one screen, each with an address of its own. */
export function PageTabs({ tabs, search }: PageTabsProps): ReactNode {
  return (
    <div className="tabs page-tabs">
      {tabs.map(([to, name], at) => (
        <Link
          key={to}
          to={to}
          search={at < 2 ? search : undefined}
          activeOptions={{ exact: true, includeSearch: false }}
        >
          {name}
        </Link>
      ))}
    </div>
  );
}
