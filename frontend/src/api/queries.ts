import {
  keepPreviousData,
  MutationCache,
  QueryCache,
  QueryClient,
  queryOptions,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { toast } from "sonner";
import { call, Fault, type Input, type Output, type Route, shown } from "./client";

/** A side figure that fails is only left out, which must not pass for "none". So a fault is told, unless the screen shows it. */
function tell({ message }: Error): void {
  const onScreen = [...document.querySelectorAll("[role=alert]")].some((alert) => alert.textContent === message);
  if (!onScreen) toast.error(message, { id: message });
}

export const queryClient = new QueryClient({
  // The app is on this computer, so whether the computer is online does not matter.
  defaultOptions: {
    queries: { retry: false, staleTime: Infinity, gcTime: 30_000, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({
    onError: (error, { queryKey: [kind] }) => {
      if (error instanceof Fault && (kind === "data" || kind === "timed")) setTimeout(tell, 100, error);
    },
  }),
  mutationCache: new MutationCache({
    onError: (error, _input, _context, mutation) => {
      if (!mutation.meta?.showsError) toast.error(error.message);
    },
  }),
});

/** A question about the open benchmark. It is asked again whenever that changes. */
export function dataQuery<R extends Route>(route: R, input: Input<R>) {
  return queryOptions({ queryKey: ["data", shown.benchmark, route, input], queryFn: () => call(route, input) });
}

interface DataOptions {
  enabled?: boolean;
  /** Show the last answer while the next one loads. */
  keep?: boolean;
}

export function useData<R extends Route>(
  route: R,
  input: Input<R>,
  { enabled = true, keep = false }: DataOptions = {},
): UseQueryResult<Output<R>> {
  return useQuery({ ...dataQuery(route, input), enabled, placeholderData: keep ? keepPreviousData : undefined });
}

/** A question that reads all live traffic. It is asked again after so many seconds, and not at each change. */
export function useTimed<R extends Route>(route: R, input: Input<R>, seconds: number): UseQueryResult<Output<R>> {
  return useQuery({
    queryKey: ["timed", shown.benchmark, route, input],
    queryFn: () => call(route, input),
    staleTime: 1000,
    refetchInterval: seconds * 1000,
    placeholderData: keepPreviousData,
  });
}

/** What code can use and start from, which no benchmark changes. */
export function useCodeHelp(): UseQueryResult<Output<"code/help">> {
  return useQuery({ queryKey: ["code help"], queryFn: () => call("code/help", {}) });
}

/** Brings the screen up to date after a change. */
export async function refresh(): Promise<void> {
  await queryClient.refetchQueries({ queryKey: ["state"] });
}

interface ActionOptions {
  /** The caller shows the error in place, so no toast is needed. */
  showsError?: boolean;
  /** It changes what screens show without changing the benchmark. */
  reloads?: boolean;
}

export function useAction<R extends Route>(
  route: R,
  options: ActionOptions = {},
): UseMutationResult<Output<R>, Error, Input<R>> {
  const onSettled = options.reloads ? () => queryClient.invalidateQueries({ queryKey: ["data"] }) : refresh;
  return useMutation({ mutationFn: (input) => call(route, input), onSettled, meta: { ...options } });
}
