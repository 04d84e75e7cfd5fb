import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { useData } from "../api/queries";
import type { Criterion } from "../api/types";
import { whole } from "../ui/format";
import { Tip } from "../ui/Tip";
import { kappaText } from "./Kappa";

/** How well people agree with each other, where several have labelled the same items. */
export function Annotators({ criterion }: { criterion: Criterion }): ReactNode {
  const { data } = useData("annotators/agreement", { id: criterion.id });
  if (!data || data.kappa === null) return null;
  return (
    <p className="soft small annotators">
      <Tip text="The kappa between two annotators on the same items, of all datasets. An evaluator can hardly be expected to pass it.">
        <Link className="quiet-link figures" to="/label/annotators" search={{ criterion: criterion.id }}>
          {`Two annotators: ${kappaText(data)}, n = ${whole(data.n)}`}
        </Link>
      </Tip>
    </p>
  );
}
