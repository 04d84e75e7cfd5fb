import type { paths } from "./schema";
import type { OfferedFile } from "./types";

export type Route = keyof paths extends `/api/${infer Name}` ? Name : never;
type Operation<R extends Route> = paths[`/api/${R}`]["post"];
type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : never;
export type Input<R extends Route> = Json<NonNullable<Operation<R>["requestBody"]>>;
export type Output<R extends Route> = Json<Operation<R>["responses"][200]>;

/** An invited annotator's token. Their page is the desk, and not the app. */
export const invite = new URLSearchParams(location.hash.slice(1)).get("invite");

const token = invite ?? new URLSearchParams(location.search).get("token") ?? "";

/** The benchmark on screen. Each request names it, so that none can land in another. */
export const shown = { benchmark: "" };

/** A failure of the app or its file, and not of what was asked. */
export class Fault extends Error {}

async function post(path: string, type: string, body?: BodyInit): Promise<Response> {
  const headers = { "Content-Type": type, Authorization: `Bearer ${token}`, "Assize-Benchmark": shown.benchmark };
  const response = await fetch(`/api/${path}`, { method: "POST", headers, body }).catch(() => {
    const cause = invite ? "Assize cannot be reached. Try again later" : "Assize is no longer running. Start it again";
    throw new Error(`${cause}; all that was saved is safe.`);
  });
  if (response.ok) return response;
  if (!response.headers.get("Content-Type")?.includes("json")) throw new Error(await response.text());
  const problem: { detail: string; errors?: { message: string; location: string }[] } = await response.json();
  const message = [problem.detail, ...(problem.errors ?? []).map((e) => `${e.location}: ${e.message}`)].join(". ");
  throw response.status >= 500 ? new Fault(message) : new Error(message);
}

export async function call<R extends Route>(route: R, input: Input<R>): Promise<Output<R>> {
  return (await post(route, "application/json", JSON.stringify(input))).json();
}

/** For the browser only: a File as a body crashes the window, which passes paths instead. */
export async function upload(file: File): Promise<OfferedFile> {
  return (await post(`upload?${new URLSearchParams({ name: file.name })}`, "application/octet-stream", file)).json();
}

/** For the browser only: the window saves through a native dialog. */
export async function download(name: string, route: "export" | "sheet" | "copy", wanted: object): Promise<void> {
  const response = await post(route, "application/json", JSON.stringify(wanted));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
