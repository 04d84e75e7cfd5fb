import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { call } from "../../api/client";
import { useAppState } from "../../api/state";
import { Dialog } from "../../ui/Dialog";
import { Waiting } from "../../ui/Page";
import type { ImportProps } from "./ImportDialog";
import { PortableDialog } from "./PortableDialog";
import { ReviewDialog } from "./ReviewDialog";

/** Takes in a portable benchmark or a review workbook, and shows `otherwise` for any other file. */
export function OwnFile({ files, onClose, otherwise }: ImportProps & { otherwise: ReactNode }): ReactNode {
  const [file = { id: "", name: "" }] = files;
  const [first] = useState(useAppState().benchmark === undefined);
  const { data, error } = useQuery({
    queryKey: ["own file", file.id],
    queryFn: async () => ({
      contents: await call("import/contents", { file: file.id }),
      review: first ? undefined : await call("import/review", { file: file.id, preview: true }),
    }),
  });
  // A large workbook takes a while to read, and a small one must not make a dialog flash.
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), 500);
    return () => clearTimeout(timer);
  }, []);
  if (error || (slow && !data)) {
    return (
      <Dialog title={`Import ${file.name}`} onClose={onClose}>
        <Waiting error={error} />
      </Dialog>
    );
  }
  if (data?.contents.portable)
    return <PortableDialog file={file} contents={data.contents} first={first} onClose={onClose} />;
  if (data?.review?.review) return <ReviewDialog file={file} found={data.review} onClose={onClose} />;
  return data && otherwise;
}
