import { useEffect, useEffectEvent, useState } from "react";
import { native } from "../api/native";

/** Takes files dropped anywhere: as files in a browser, and as paths in the window. Says whether some are held over it. */
export function useFileDrop(onFiles: (files: File[]) => void, onPaths: (paths: string[]) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const takeFiles = useEffectEvent(onFiles);
  const takePaths = useEffectEvent(onPaths);
  useEffect(() => {
    const listeners = new AbortController();
    const on = (name: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void): void =>
      window.addEventListener(
        name,
        (event) => {
          if (!event.dataTransfer?.types.some((type) => type === "Files" || type === "text/uri-list")) return;
          // Left alone, the page would be replaced by the file.
          event.preventDefault();
          handle(event);
        },
        listeners,
      );
    on("dragover", () => setDragging(true));
    on("dragleave", (event) => setDragging(event.relatedTarget !== null));
    on("drop", (event) => {
      setDragging(false);
      if (!native) takeFiles([...(event.dataTransfer?.files ?? [])]);
    });
    native?.OnFileDrop((_x, _y, paths) => {
      setDragging(false);
      // Dropped text or a link comes as one empty path.
      if (paths.some(Boolean)) takePaths(paths);
    }, false);
    return () => {
      listeners.abort();
      native?.OnFileDropOff();
    };
  }, []);
  return dragging;
}
