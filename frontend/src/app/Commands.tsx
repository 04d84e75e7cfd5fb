import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { FileUp } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { toast } from "sonner";
import { call, download, upload } from "../api/client";
import { native } from "../api/native";
import { refresh } from "../api/queries";
import { useAppState } from "../api/state";
import type { OfferedFile } from "../api/types";
import { type Command, CommandContext } from "../components/commands";
import { BackupsDialog, UnopenedDialog } from "../features/backups/Backups";
import { Importing } from "../features/importing/Importing";
import { NewBenchmark } from "../features/welcome/NewBenchmark";
import { RecentDialog } from "../features/welcome/Recent";
import { useKeys } from "../ui/hooks";
import { Palette } from "./Palette";
import { Shortcuts } from "./Shortcuts";
import { useFileDrop } from "./useFileDrop";

/** Carries out commands: through native dialogs in the window, and through the page's own in a browser. */
export function Commands({ children }: { children: ReactNode }): ReactNode {
  const { window: inWindow, benchmark, unopened } = useAppState();
  const navigate = useNavigate();
  const picker = useRef<HTMLInputElement>(null);
  const [dialog, setDialog] = useState<"new" | "library" | "backups" | "palette" | "shortcuts">();
  const [files, setFiles] = useState<OfferedFile[]>([]);
  const [asRun, setAsRun] = useState(false);
  const work = useMutation({ mutationFn: (task: () => Promise<unknown>) => task(), onSettled: refresh });
  const offer = (take: () => Promise<OfferedFile[]>): void => work.mutate(() => take().then(setFiles));
  const saveCopy = async (): Promise<void> => {
    if (!inWindow) return download(`${benchmark?.name} copy.assize`, "copy", {});
    const { path } = await call("window/copy", {});
    if (path) toast.success("Saved a copy", { description: path });
  };
  const close = (): void => setDialog(undefined);

  const run = (command: Command, argument = ""): void => {
    const commands: Record<Command, () => void> = {
      new: () => (inWindow ? work.mutate(() => call("window/new", {})) : setDialog("new")),
      library: () => setDialog("library"),
      open: () => work.mutate(() => call("window/open", {})),
      recent: () => work.mutate(() => call("benchmarks/open", { key: argument })),
      demo: () => work.mutate(() => call("benchmarks/demo", {})),
      close: () => work.mutate(() => call("benchmarks/close", {})),
      import: () => {
        setAsRun(argument === "run");
        if (inWindow) offer(() => call("window/choose", {}));
        else picker.current?.click();
      },
      go: () => navigate({ to: argument }),
      copy: () => work.mutate(saveCopy),
      backups: () => (benchmark ? setDialog("backups") : toast.error("Open a benchmark to see its backups.")),
      palette: () => setDialog("palette"),
      shortcuts: () => setDialog("shortcuts"),
    };
    commands[command]();
  };
  useKeys({ "mod+k": () => run("palette") }, "page and fields");
  useKeys({ "?": () => run("shortcuts") });
  const onNative = useEffectEvent(run);
  useEffect(() => native?.EventsOn("command", (name, argument) => onNative(name as Command, argument)), []);

  // A screen's parameters name things in the benchmark that it was opened for.
  const lastKey = useRef(benchmark?.key);
  useEffect(() => {
    if (lastKey.current !== benchmark?.key) navigate({ to: "/", replace: true });
    lastKey.current = benchmark?.key;
  }, [benchmark?.key, navigate]);

  const receive = (chosen: File[]): void => offer(() => Promise.all(chosen.map(upload)));
  const dragging = useFileDrop(receive, (paths) => offer(() => call("window/drop", { paths })));

  return (
    <CommandContext value={run}>
      {children}
      <input
        ref={picker}
        type="file"
        hidden
        multiple
        accept=".csv,.tsv,.txt,.xlsx,.jsonl,.json"
        onChange={({ target }) => {
          receive([...(target.files ?? [])]);
          target.value = "";
        }}
      />
      {dragging && (
        <div className="drop-hint row">
          <FileUp />
          Drop to import
        </div>
      )}
      {dialog === "new" && <NewBenchmark onClose={close} />}
      {dialog === "library" && <RecentDialog onClose={close} />}
      {dialog === "backups" && benchmark && <BackupsDialog benchmark={benchmark} onClose={close} />}
      {dialog === "palette" && <Palette onClose={close} />}
      {dialog === "shortcuts" && <Shortcuts onClose={close} />}
      {unopened && <UnopenedDialog key={unopened.key} unopened={unopened} />}
      {files.length > 0 && (
        <Importing
          key={files[0]?.id}
          files={files}
          asRun={asRun}
          onClose={() => {
            setFiles([]);
            setAsRun(false);
          }}
        />
      )}
    </CommandContext>
  );
}
