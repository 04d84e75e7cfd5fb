import { CircleAlert, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

export type Tone = "plain" | "accent" | "good" | "warn" | "bad";

const icons: Partial<Record<Tone, LucideIcon>> = { warn: TriangleAlert, bad: CircleAlert };

export function Notice({ tone = "plain", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  const Icon = icons[tone] ?? Info;
  return (
    <div className={`notice tone-${tone}`} role={tone === "bad" ? "alert" : undefined}>
      <Icon />
      <div className="grow">{children}</div>
    </div>
  );
}

export function Failure({ error }: { error: Error | null }): ReactNode {
  return error && <Notice tone="bad">{error.message}</Notice>;
}

interface BadgeProps extends ComponentProps<"span"> {
  tone?: Tone;
  icon?: LucideIcon;
}

export function Badge({ tone = "plain", icon: Icon, children, ...rest }: BadgeProps): ReactNode {
  return (
    <span className={`badge tone-${tone}`} {...rest}>
      {Icon && <Icon />}
      <span className="clip">{children}</span>
    </span>
  );
}
