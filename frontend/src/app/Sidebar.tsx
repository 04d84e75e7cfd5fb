import { Link } from "@tanstack/react-router";
import {
  BellRing,
  ChevronsUpDown,
  Copy,
  FilePlus,
  FolderOpen,
  History,
  LogOut,
  Radio,
  Search,
  TriangleAlert,
} from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { toast } from "sonner";
import { isLive, useAppState, useOtherBenchmarks } from "../api/state";
import type { Job } from "../api/types";
import { useCommand } from "../components/commands";
import { JobProgress } from "../components/JobProgress";
import { count } from "../ui/format";
import logo from "../ui/logo.svg";
import { Menu, MenuItem, MenuLine } from "../ui/Menu";
import { modifier } from "./Shortcuts";
import { screens } from "./screens";

/** Says how each job ended, unless it had ended before the benchmark was opened. */
function useJobEndings(jobs: Job[]): void {
  const told = useRef(new Set(jobs.filter((job) => !isLive(job)).map((job) => job.id)));
  useEffect(() => {
    for (const { id, title, state, message, progress } of jobs) {
      if (told.current.has(id) || (state !== "done" && state !== "failed")) continue;
      told.current.add(id);
      const counts = `${count(progress.scored + progress.reused, "item")} done, ${count(progress.errors, "error")}.`;
      // The counts of a job with steps are only its last step's.
      const description = progress.step ? undefined : counts;
      if (state === "failed") toast.error(`${title} stopped`, { description: message, duration: Infinity });
      else (progress.errors > 0 ? toast.warning : toast.success)(`${title} has finished`, { description });
    }
  }, [jobs]);
}

/** Alarmed is set while an alert is on. */
export function Sidebar({ alarmed }: { alarmed?: boolean }): ReactNode {
  const { benchmark } = useAppState();
  const command = useCommand();
  const jobs = benchmark?.jobs ?? [];
  useJobEndings(jobs);
  return (
    <nav className="sidebar" aria-label="Screens">
      <Menu
        align="start"
        trigger={
          <button type="button" className="switcher row" title={benchmark?.path}>
            <img src={logo} alt="" width={20} height={20} />
            <strong className="clip grow">{benchmark?.name}</strong>
            <ChevronsUpDown className="soft" />
          </button>
        }
      >
        <BenchmarkMenu />
      </Menu>
      {screens.map(([path, name, Icon]) => (
        <Link key={path} to={path} className="nav-link row" activeOptions={{ includeSearch: false }}>
          <Icon />
          {name}
          {path === "/live" && alarmed && <BellRing className="alarm" aria-label="An alert is on" />}
        </Link>
      ))}
      <div className="sidebar-jobs stack scroll">
        {benchmark?.backup_problem && (
          <button type="button" className="badge tone-warn" onClick={() => command("backups")}>
            <TriangleAlert />
            The backup failed
          </button>
        )}
        {benchmark?.shared_at && (
          <Link
            to="/label/batches"
            className="badge tone-accent"
            title={`Invited annotators reach it at ${benchmark.shared_at}`}
          >
            <Radio />
            Sharing is on
          </Link>
        )}
        {jobs
          .filter((job) => isLive(job) || job.state === "interrupted")
          .map((job) => (
            <JobProgress key={job.id} job={job} />
          ))}
      </div>
      <button type="button" className="nav-link row" onClick={() => command("palette")}>
        <Search />
        <span className="grow">Commands</span>
        <kbd>{`${modifier} K`}</kbd>
      </button>
    </nav>
  );
}

function BenchmarkMenu(): ReactNode {
  const { window: inWindow } = useAppState();
  const command = useCommand();
  const others = useOtherBenchmarks();
  return (
    <>
      {others.map(({ key, name }) => (
        <MenuItem key={key} onSelect={() => command("recent", key)}>
          {name}
        </MenuItem>
      ))}
      {others.length > 0 && <MenuLine />}
      <MenuItem icon={FilePlus} onSelect={() => command("new")}>
        New benchmark…
      </MenuItem>
      {inWindow && (
        <MenuItem icon={FolderOpen} onSelect={() => command("open")}>
          Open…
        </MenuItem>
      )}
      <MenuLine />
      <MenuItem icon={Copy} onSelect={() => command("copy")}>
        Save a copy…
      </MenuItem>
      <MenuItem icon={History} onSelect={() => command("backups")}>
        Backups…
      </MenuItem>
      <MenuItem icon={LogOut} onSelect={() => command("close")}>
        Close benchmark
      </MenuItem>
    </>
  );
}
