import { Link, type LinkProps } from "@tanstack/react-router";
import type { ReactNode } from "react";

/** The parts of one screen, each with an address of its own. */
export function PageTabs({ tabs }: { tabs: readonly (readonly [to: LinkProps["to"], name: string])[] }): ReactNode {
  return (
    <div className="tabs page-tabs">
      {tabs.map(([to, name]) => (
        <Link key={to} to={to} activeOptions={{ exact: true, includeSearch: false }}>
          {name}
        </Link>
      ))}
    </div>
  );
}
