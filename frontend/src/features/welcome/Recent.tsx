import type { ReactNode } from "react";
import { useLibrary } from "../../api/state";
import { useCommand } from "../../components/commands";
import { Dialog } from "../../ui/Dialog";
import { day } from "../../ui/format";

export function Recent({ onChosen }: { onChosen?: () => void }): ReactNode {
  const command = useCommand();
  return useLibrary().map(({ key, name, path, changed, gone }) => (
    <button
      type="button"
      className="welcome-recent row"
      key={key}
      title={path}
      onClick={() => {
        command("recent", key);
        onChosen?.();
      }}
    >
      <span className="clip grow answer">{name}</span>
      <span className="soft small">{gone ? "Moved or deleted; has backups" : day(changed)}</span>
    </button>
  ));
}

export function RecentDialog({ onClose }: { onClose: () => void }): ReactNode {
  const none = useLibrary().length === 0;
  return (
    <Dialog title="Open a recent benchmark" onClose={onClose}>
      <div className="dialog-body stack tight scroll">
        {none ? <p className="soft">You have opened none yet.</p> : <Recent onChosen={onClose} />}
      </div>
    </Dialog>
  );
}
