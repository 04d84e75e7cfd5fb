import { useNavigate } from "@tanstack/react-router";
import { Command } from "cmdk";
import {
  Code,
  Copy,
  FilePlus,
  FileUp,
  FolderOpen,
  History,
  Keyboard,
  LogOut,
  type LucideIcon,
  Plus,
  Scale,
  Sparkles,
  Tag,
} from "lucide-react";
import type { ReactNode } from "react";
import { useData } from "../api/queries";
import { useAppState, useOtherBenchmarks } from "../api/state";
import { useCommand } from "../components/commands";
import { screens } from "./screens";
import "./palette.css";

type Entry = [name: string, icon: LucideIcon, act: () => void];

function useGroups(): Record<string, (Entry | false)[]> {
  const { benchmark, window: inWindow } = useAppState();
  const open = benchmark !== undefined;
  const { data: catalog } = useData("catalog", {}, { enabled: open });
  const library = useOtherBenchmarks();
  const command = useCommand();
  const navigate = useNavigate();
  const go = (path: string) => () => command("go", path);
  const criteria = catalog?.criteria.filter(({ archived, measure }) => !archived && !measure) ?? [];
  return {
    "Go to": (open ? screens : []).flatMap(([path, name, icon, tabs = []]): Entry[] => [
      [name, icon, go(path)],
      ...tabs.slice(1).map(([to, tab]): Entry => [`${name} › ${tab}`, icon, go(to)]),
    ]),
    Criteria: [
      ...criteria.flatMap(({ id, name }): Entry[] => [
        [`Label “${name}”`, Tag, () => navigate({ to: "/label", search: { criteria: [id] } })],
        [`Align “${name}”`, Scale, () => navigate({ to: "/align", search: { criterion: id } })],
      ]),
      open && ["Add a criterion", Plus, () => navigate({ to: "/criteria", search: { edit: "new" } })],
      open && ["Add a code evaluator", Code, go("/align/code")],
    ],
    Benchmark: [
      ["Import a file…", FileUp, () => command("import")],
      open && ["Save a copy…", Copy, () => command("copy")],
      open && ["Back up or restore…", History, () => command("backups")],
      ["New benchmark…", FilePlus, () => command("new")],
      inWindow && ["Open a file…", FolderOpen, () => command("open")],
      ...library.map(({ key, name }): Entry => [`Open “${name}”`, FolderOpen, () => command("recent", key)]),
      open && ["Close benchmark", LogOut, () => command("close")],
    ],
    Help: [
      ["Keyboard shortcuts", Keyboard, () => command("shortcuts")],
      ["Try the demo", Sparkles, () => command("demo")],
    ],
  };
}

/** Keeps the list's order, which scoring by likeness would shuffle at each key. */
function hasWords(_value: string, search: string, [name = ""]: string[] = []): number {
  return Number(
    search
      .toLowerCase()
      .split(" ")
      .every((word) => name.toLowerCase().includes(word)),
  );
}

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Command.Dialog
      open
      loop
      vimBindings={false}
      onOpenChange={onClose}
      filter={hasWords}
      label="Commands"
      overlayClassName="veil"
      contentClassName="dialog palette"
    >
      <Command.Input placeholder="Type a command or a screen" />
      <Command.List className="scroll" label="Commands" tabIndex={0}>
        <Command.Empty className="soft">No command has those words.</Command.Empty>
        {Object.entries(useGroups()).map(([heading, all]) => {
          const entries = all.filter((entry) => entry !== false);
          return (
            entries.length > 0 && (
              <Command.Group key={heading} heading={heading}>
                {entries.map(([name, Icon, act], at) => {
                  const value = `${heading} ${at}`;
                  const choose = (): void => {
                    onClose();
                    act();
                  };
                  return (
                    <Command.Item
                      className="menu-item row"
                      key={value}
                      value={value}
                      keywords={[name]}
                      onSelect={choose}
                    >
                      <Icon />
                      <span className="clip">{name}</span>
                    </Command.Item>
                  );
                })}
              </Command.Group>
            )
          );
        })}
      </Command.List>
    </Command.Dialog>
  );
}
