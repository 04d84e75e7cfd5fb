import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Tip } from "./Tip";

interface ButtonProps extends ComponentProps<"button"> {
  look?: "plain" | "primary" | "ghost";
  icon?: LucideIcon;
  busy?: boolean;
}

export function Button({ look = "plain", icon: Icon, busy, disabled, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${look}`} disabled={disabled || busy} {...rest}>
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, ...rest }: IconButtonProps): ReactNode {
  return (
    <Tip text={label}>
      <button type="button" className="button ghost icon" aria-label={label} {...rest}>
        <Icon />
      </button>
    </Tip>
  );
}
