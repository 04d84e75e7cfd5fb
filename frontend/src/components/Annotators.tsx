import type { ReactNode } from "react";
import { labelled } from "../api/filters";
import { useData } from "../api/queries";
import type { Criterion } from "../api/types";
import { whole } from "../ui/format";
import { Figure, kappaText } from "./Kappa";

/** How well people agree with each other, where several have labelled the same items. */
export function Annotators({ criterion }: { criterion: Criterion }): ReactNode {
  const { data } = useData("annotators/agreement", { id: criterion.id });
  if (!data || data.kappa === null) return null;
  return (
    <p className="soft small annotators">
      <Figure
        meaning="The kappa between two annotators on the same items, of all datasets. An evaluator can hardly be expected to pass it."
        where={[labelled(criterion.id)]}
      >
        {`Two annotators: ${kappaText(data)}, n = ${whole(data.n)}`}
      </Figure>
    </p>
  );
}
