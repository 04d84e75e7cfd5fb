/** The part of Wails' runtime that the page uses. A browser has none. */
interface Runtime {
  EventsOn(event: "command", handle: (name: string, argument: string) => void): () => void;
  OnFileDrop(handle: (x: number, y: number, paths: string[]) => void, onTargetsOnly: boolean): void;
  OnFileDropOff(): void;
  BrowserOpenURL(url: string): void;
}

export const native: Runtime | undefined = (window as { runtime?: Runtime }).runtime;

/** Opens a page in the user's browser, never in the app. */
export function openPage(url: string): void {
  if (native) native.BrowserOpenURL(url);
  else window.open(url, "_blank", "noreferrer");
}
