import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Failure } from "./Notice";

export function Page({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <main className="page">
      <header className="page-head row">
        <h1>{title}</h1>
        {tools}
      </header>
      {children}
    </main>
  );
}

/** A page's body as one scrolling column. */
export function Column({ narrow, children }: { narrow?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className="scroll grow">
      <div className={`page-column stack ${narrow ? "narrow loose" : ""}`}>{children}</div>
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Empty({ icon: Icon, title, actions, children }: EmptyProps): ReactNode {
  return (
    <div className="empty stack">
      <Icon />
      <h2>{title}</h2>
      <p className="soft">{children}</p>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

/** Stands in for what has not loaded, and says why if it will not. */
export function Waiting({ error = null }: { error?: Error | null }): ReactNode {
  return (
    <div className="empty soft">
      {error ? (
        <Failure error={error} />
      ) : (
        <div role="status" aria-label="Loading">
          <LoaderCircle className="spin" />
        </div>
      )}
    </div>
  );
}
