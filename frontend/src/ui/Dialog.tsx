import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "./Button";
import { Failure } from "./Notice";

interface DialogProps {
  title: string;
  size?: "plain" | "wide" | "sheet";
  /** Goes in the title bar. */
  tools?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({ title, size = "plain", tools, onClose, children }: DialogProps): ReactNode {
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="veil" />
        <Radix.Content
          className={`dialog ${size}`}
          aria-describedby={undefined}
          // A stray click must not throw away a half-filled form.
          onInteractOutside={(event) => size !== "sheet" && event.preventDefault()}
          onOpenAutoFocus={(event) => {
            const dialog = event.target as HTMLElement;
            event.preventDefault();
            (dialog.querySelector<HTMLElement>("[data-first]") ?? dialog).focus();
          }}
        >
          <div className="dialog-head row">
            <Radix.Title className="clip">{title}</Radix.Title>
            <div className="row grow">{tools}</div>
            <Radix.Close className="button ghost icon" aria-label="Close">
              <X />
            </Radix.Close>
          </div>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface FormDialogProps extends DialogProps {
  submit: string;
  onSubmit: () => void;
  /** The action that submitting starts. */
  action: { isPending: boolean; error: Error | null };
  ready?: boolean;
  /** Goes beside the buttons. */
  footnote?: ReactNode;
}

export function FormDialog(props: FormDialogProps): ReactNode {
  const { submit, onSubmit, action, ready = true, footnote, children, ...dialog } = props;
  return (
    <Dialog {...dialog}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <div className="dialog-body stack scroll">{children}</div>
        <div className="dialog-foot stack">
          <Failure error={action.error} />
          <div className="row">
            <div className="grow soft">{footnote}</div>
            <Button onClick={dialog.onClose}>Cancel</Button>
            <Button type="submit" look="primary" busy={action.isPending} disabled={!ready}>
              {submit}
            </Button>
          </div>
        </div>
      </form>
    </Dialog>
  );
}
