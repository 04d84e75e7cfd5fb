import { ArrowLeft, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../ui/Button";
import { count } from "../../ui/format";
import { Empty } from "../../ui/Page";

interface EndProps {
  left: number;
  total: number;
  onBack?: () => void;
  onAgain: () => void;
  leave: ReactNode;
}

export function SittingEnd({ left, total, onBack, onAgain, leave }: EndProps): ReactNode {
  return (
    <Empty
      icon={CircleCheck}
      title={total === 0 ? "Nothing to label here" : left > 0 ? "That was the last item" : "You have labelled them all"}
      actions={
        <>
          {onBack && (
            <Button icon={ArrowLeft} onClick={onBack}>
              Back
            </Button>
          )}
          {left > 0 && <Button onClick={() => onAgain()}>{`Return to ${count(left, "skipped item")}`}</Button>}
          {leave}
        </>
      }
    >
      {total === 0 ? "None of the chosen items has an output to judge." : "Every answer has been saved."}
    </Empty>
  );
}
