import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { call, type Output } from "../../api/client";
import { useAction } from "../../api/queries";
import type { OfferedFile } from "../../api/types";
import { FormDialog } from "../../ui/Dialog";
import { Field, Input } from "../../ui/Field";
import { count, whole } from "../../ui/format";
import { useSettled } from "../../ui/hooks";
import { Problems } from "./Problems";

type Reviewed = Output<"import/review">;

function news({ labels, comments }: Reviewed): string {
  const corrections = count(labels - comments, "new correction");
  return comments > 0 ? `${corrections}, and ${count(comments, "comment")} without one` : corrections;
}

interface ReviewProps {
  file: OfferedFile;
  /** What the workbook holds, as far as it is signed. */
  found: Reviewed;
  onClose: () => void;
}

export function ReviewDialog({ file, found, onClose }: ReviewProps): ReactNode {
  const [typed, setTyped] = useState("");
  const reviewer = useSettled(typed.trim(), 300);
  const named = useQuery({
    queryKey: ["review", file.id, reviewer],
    queryFn: () => call("import/review", { file: file.id, reviewer, preview: true }),
    enabled: reviewer !== "",
    placeholderData: keepPreviousData,
  });
  const take = useAction("import/review", { showsError: true });
  const review = named.data ?? found;
  const taken = (result: Reviewed): void => {
    toast.success(`Added ${count(result.labels, "label")}`);
    onClose();
  };
  const whose = found.unsigned || found.reviewers.length === 0 ? "" : `, reviewed by ${found.reviewers.join(", ")}`;
  return (
    <FormDialog
      title={`Import ${file.name}`}
      submit={found.problems.length > 0 ? "Import the good cells" : "Import"}
      ready={review.labels > 0 && (!found.unsigned || typed.trim() !== "")}
      action={{ isPending: take.isPending, error: take.error ?? named.error }}
      onSubmit={() => take.mutate({ file: file.id, reviewer: typed, skip_problems: true }, { onSuccess: taken })}
      onClose={onClose}
    >
      <p>
        {`This is a review workbook of this benchmark${whose}. It has ${news(review)}.`}
        {review.known > 0 && ` ${whole(review.known)} had been imported before.`}
      </p>
      <p className="soft">They become labels that are not blind, so headline figures leave them out.</p>
      {found.unsigned && (
        <Field label="The reviewer's name" hint="For the rows that are not signed.">
          <Input autoFocus value={typed} onChange={setTyped} />
        </Field>
      )}
      <Problems problems={found.problems} />
    </FormDialog>
  );
}
