import type { paths } from "./schema";
import type { OfferedFile, Scope } from "./types";

export type Route = keyof paths extends `/api/${infer Name}` ? Name : never;
type Operation<R extends Route> = paths[`/api/${R}`]["post"];
type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : never;
export type Input<R extends Route> = Json<NonNullable<Operation<R>["requestBody"]>>;
export type Output<R extends Route> = Json<Operation<R>["responses"][200]>;

const token = new URLSearchParams(location.search).get("token") ?? "";

/** The benchmark on screen. Each request names it, so that none can land in another. */
export const shown = { benchmark: "" };

async function post(path: string, type: string, body?: BodyInit): Promise<Response> {
  const headers = { "Content-Type": type, Authorization: `Bearer ${token}`, "Assize-Benchmark": shown.benchmark };
  const response = await fetch(`/api/${path}`, { method: "POST", headers, body }).catch(() => {
    throw new Error("Assize is no longer running. Start it again; all that was saved is safe.");
  });
  if (response.ok) return response;
  if (!response.headers.get("Content-Type")?.includes("json")) throw new Error(await response.text());
  const problem: { detail: string; errors?: { message: string; location: string }[] } = await response.json();
  throw new Error([problem.detail, ...(problem.errors ?? []).map((e) => `${e.location}: ${e.message}`)].join(". "));
}

export async function call<R extends Route>(route: R, input: Input<R>): Promise<Output<R>> {
  return (await post(route, "application/json", JSON.stringify(input))).json();
}

/** For the browser only: a File as a body crashes the window, which passes paths instead. */
export async function upload(file: File): Promise<OfferedFile> {
  return (await post(`upload?${new URLSearchParams({ name: file.name })}`, "application/octet-stream", file)).json();
}

/** For the browser only: the window saves through a native dialog. */
export async function download(name: string, format: string, { dataset = "", split = "" }: Scope): Promise<void> {
  const response = await post(`export?${new URLSearchParams({ format, dataset, split })}`, "application/json");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = `${name}.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
