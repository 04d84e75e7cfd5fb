import { Check, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement, ReactNode } from "react";

interface MenuProps {
  trigger: ReactElement;
  align?: "start" | "end";
  children: ReactNode;
}

export function Menu({ trigger, align = "end", children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="floating menu" align={align} sideOffset={4} collisionPadding={8}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ItemProps {
  icon?: LucideIcon;
  onSelect: () => void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, onSelect, children }: ItemProps): ReactNode {
  return (
    <DropdownMenu.Item className="menu-item row" onSelect={onSelect}>
      {Icon && <Icon />}
      <span className="clip">{children}</span>
    </DropdownMenu.Item>
  );
}

export function MenuCheck({ checked, onSelect, children }: ItemProps & { checked: boolean }): ReactNode {
  return (
    <DropdownMenu.CheckboxItem
      className="menu-item row"
      checked={checked}
      onCheckedChange={onSelect}
      onSelect={(event) => event.preventDefault()}
    >
      <Check visibility={checked ? "visible" : "hidden"} />
      <span className="clip">{children}</span>
    </DropdownMenu.CheckboxItem>
  );
}

export function MenuLine(): ReactNode {
  return <DropdownMenu.Separator className="menu-line" />;
}
