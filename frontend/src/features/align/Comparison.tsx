import { CircleDashed, Equal, type LucideIcon, TrendingDown, TrendingUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Output } from "../../api/client";
import { agrees, disagrees, inSplit, not } from "../../api/filters";
import { useData } from "../../api/queries";
import type { Criterion, Filter, Version } from "../../api/types";
import { ItemSheet, type Opened } from "../../components/ItemSheet";
import { count } from "../../ui/format";
import { Badge, type Tone } from "../../ui/Notice";

type Change = Output<"versions/compare">["test"];

const looks: Record<Change["reading"], [string, Tone, LucideIcon]> = {
  unknown: ["Unknown", "plain", CircleDashed],
  noise: ["No clear change", "plain", Equal],
  better: ["Better", "good", TrendingUp],
  worse: ["Worse", "bad", TrendingDown],
};

export function ChangeLine({
  title,
  change,
  children,
}: {
  title: string;
  change: Change;
  children?: ReactNode;
}): ReactNode {
  const [words, tone, icon] = looks[change.reading];
  return (
    <div className="change">
      <span className="soft">{title}</span>
      <span>
        <Badge tone={tone} icon={icon}>
          {words}
        </Badge>
      </span>
      <p>
        {change.sentence} {children}
      </p>
    </div>
  );
}

/** Whether one version differs from another by more than noise, and the items that it fixed and broke. */
export function Comparison({ criterion, from, to }: { criterion: Criterion; from: number; to: Version }): ReactNode {
  const { data } = useData("versions/compare", { from, to: to.id }, { keep: true });
  const [opened, setOpened] = useState<Opened | null>(null);
  if (!data) return null;
  const changed = (verb: string, wrong: number, right: number): ReactNode => (
    <Items verb={verb} filter={{ all: [disagrees(wrong), agrees(right), not(inSplit("test"))] }} onOpen={setOpened} />
  );
  return (
    <div className="stack tight">
      <ChangeLine title="Test split" change={data.test}>
        {data.test.n > 0 && `It fixed ${data.test.fixed} and broke ${data.test.broken}.`}
      </ChangeLine>
      <ChangeLine title="Train and valid" change={data.working}>
        {data.working.n > 0 && (
          <>
            It {changed("fixed", from, to.id)} and {changed("broke", to.id, from)}.
            {to.tuned && " It has seen these, so they flatter it."}
          </>
        )}
      </ChangeLine>
      {opened && <ItemSheet opened={opened} leading={criterion.id} onMove={setOpened} />}
    </div>
  );
}

function Items({
  verb,
  filter,
  onOpen,
}: {
  verb: string;
  filter: Filter;
  onOpen: (opened: Opened) => void;
}): ReactNode {
  const { data } = useData("items/select", { filter });
  const text = `${verb} ${count(data?.ids.length ?? 0, "item")}`;
  if (!data?.ids.length) return text;
  return (
    <button type="button" className="link" onClick={() => onOpen({ ...data, index: 0 })}>
      {text}
    </button>
  );
}
