import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { call } from "../../api/client";
import { useAction } from "../../api/queries";
import { useAppState } from "../../api/state";
import { FormDialog } from "../../ui/Dialog";
import { count, whole } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { ImportDialog, type ImportProps } from "./ImportDialog";
import { OwnFile } from "./OwnFile";
import { Problems } from "./Problems";

/** Takes an annotator's returned workbook to its batch, and any other file to the import. */
export function Importing(props: ImportProps): ReactNode {
  const { files, onClose } = props;
  const [{ id: file, name } = { id: "", name: "" }] = files;
  // A first import opens a benchmark, which must not start the question anew.
  const [hadBenchmark] = useState(useAppState().benchmark !== undefined);
  const { data, error, isLoading } = useQuery({
    queryKey: ["returned", file],
    queryFn: () => call("batches/return", { file, preview: true }),
    enabled: hadBenchmark,
  });
  const take = useAction("batches/return", { showsError: true });
  if (isLoading) return null;
  if (!data?.batch && !error) return <OwnFile {...props} otherwise={<ImportDialog {...props} />} />;

  const { annotator = "", batch = "", answers = 0, known = 0, problems = [] } = data ?? {};
  const taken = (): void => {
    toast.success(`Added ${count(answers, "answer")} to “${batch}”`);
    onClose();
  };
  return (
    <FormDialog
      title={`Import ${name}`}
      submit={problems.length > 0 ? "Import the good cells" : "Import"}
      ready={data !== undefined}
      action={{ isPending: take.isPending, error: take.error ?? error }}
      onSubmit={() => take.mutate({ file, skip_problems: true }, { onSuccess: taken })}
      onClose={onClose}
    >
      {files.length > 1 && (
        <Notice tone="warn">Files are imported one at a time. Bring the others after this one.</Notice>
      )}
      {data && (
        <p>
          {`This is ${annotator}'s part of “${batch}”. It has ${count(answers, "new answer")}`}
          {known > 0 ? `, and ${whole(known)} that the batch has already.` : "."}
        </p>
      )}
      <Problems problems={problems} />
    </FormDialog>
  );
}
