import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { call } from "../../api/client";
import { count, whole } from "../../ui/format";

/** How far the reading of a file has come. */
export function ImportProgress({ file }: { file: string }): ReactNode {
  const { data } = useQuery({
    queryKey: ["import progress", file],
    queryFn: () => call("import/progress", { file }),
    refetchInterval: 300,
    gcTime: 0,
  });
  if (!data?.step) return null;
  const { step, done, total } = data;
  const rows = total > 0 ? `: ${whole(done)} of ${count(total, "row")}` : done > 0 ? `: ${count(done, "row")}` : "…";
  return (
    <div className="stack tight figures">
      {step + rows}
      {total > 0 && <progress aria-label="Rows stored" value={done} max={total} />}
    </div>
  );
}
