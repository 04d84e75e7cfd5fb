import { Maximize2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Input } from "../../api/client";
import { useData } from "../../api/queries";
import type { Detail, Line } from "../../api/types";
import { Answer, Score } from "../../components/Answer";
import { ItemSheet, type Opened } from "../../components/ItemSheet";
import { ListBox } from "../../components/ListBox";
import { TextDiff } from "../../components/TextDiff";
import { IconButton } from "../../ui/Button";
import { Tabs } from "../../ui/Field";
import { measure, whole } from "../../ui/format";
import { Waiting } from "../../ui/Page";
import { hasGoodEnd } from "./Lines";

interface CasesProps {
  line: Line;
  wanted: Input<"testruns/compare">;
  names: [from: string, to: string];
}

/** The cases behind a change, each with its two outputs side by side. */
export function Cases({ line, wanted, names }: CasesProps): ReactNode {
  const { criterion_id, evaluator_id, tag } = line;
  const { data: all, error } = useData(
    "testruns/cases",
    { ...wanted, criterion_id, evaluator_id, tag },
    { keep: true },
  );
  const [chosenWay, setWay] = useState<-1 | 0 | 1>();
  const [index, setIndex] = useState(0);
  const [opened, setOpened] = useState<Opened | null>(null);
  if (!all) return <Waiting error={error} />;
  const way = chosenWay ?? (line.down > 0 ? -1 : line.up > 0 ? 1 : 0);
  const moved = all.filter(({ change }) => Math.sign(change) === way);
  const cases = way === 1 ? moved.toReversed() : moved;
  const one = cases[Math.min(index, cases.length - 1)];
  const [down, up] = hasGoodEnd(line) ? ["Regressed", "Improved"] : ["Lower", "Higher"];
  const show = (n: number): string =>
    line.type !== "scale" && line.type !== "number" && Number.isInteger(n) ? (n ? "Yes" : "No") : measure(n);
  return (
    <div className="panes compare-cases">
      <div className="stack tight compare-list">
        <Tabs<typeof way>
          label="Cases to list"
          value={way}
          options={[
            [-1, `${down} (${whole(line.down)})`],
            [1, `${up} (${whole(line.up)})`],
            [0, `Same (${whole(line.cases - line.down - line.up)})`],
          ]}
          onChange={(next) => {
            setWay(next);
            setIndex(0);
          }}
        />
        {one && (
          <ListBox
            label="Cases"
            className="grow"
            ids={cases.map(({ to_id }) => to_id)}
            chosen={cases.indexOf(one)}
            onChoose={setIndex}
          >
            {({ input, output }, at) => (
              <>
                <span className="grow clip">{input || output}</span>
                <span className="soft small figures">{`${show(cases[at]?.from ?? 0)} → ${show(cases[at]?.to ?? 0)}`}</span>
              </>
            )}
          </ListBox>
        )}
      </div>
      {one ? (
        <Pair
          ids={[one.from_id, one.to_id]}
          line={line}
          names={names}
          onOpen={(index, ids) => setOpened({ ids, index, pick: "score" })}
        />
      ) : (
        <p className="empty soft">There are none.</p>
      )}
      {opened && <ItemSheet opened={opened} leading={criterion_id} onMove={setOpened} />}
    </div>
  );
}

interface PairProps extends Pick<CasesProps, "line" | "names"> {
  ids: [number, number];
  onOpen: (index: number, ids: number[]) => void;
}

function Pair({ ids, line, names, onOpen }: PairProps): ReactNode {
  const versions = line.version_id ? [line.version_id] : [];
  const { data: from } = useData("items/get", { id: ids[0], versions }, { keep: true });
  const { data: to } = useData("items/get", { id: ids[1], versions }, { keep: true });
  if (!from || !to) return null;
  const asked = [
    ...(to.item.history?.slice(-1) ?? []).map(({ role, content }) => [role, content] as const),
    ...Object.entries(to.item.inputs ?? {}),
  ];
  const side = (detail: Detail, index: 0 | 1): ReactNode => {
    const score = detail.scores[line.version_id];
    return (
      <section className="stack tight card" aria-label={index ? "Output after" : "Output before"}>
        <div className="row">
          <h3 className="grow clip">{names[index]}</h3>
          {line.version_id ? (
            <Score score={score && { ...score, agreement: undefined }} />
          ) : (
            <Answer value={detail.truth[line.criterion_id]?.value} />
          )}
          <IconButton icon={Maximize2} label={`Open the item of ${names[index]}`} onClick={() => onOpen(index, ids)} />
        </div>
        <TextDiff from={from.item.output ?? ""} to={to.item.output ?? ""} side={index ? "to" : "from"} />
        {score?.rationale && <p className="soft small rationale">{score.rationale}</p>}
      </section>
    );
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div className="compare-pair stack scroll grow" tabIndex={0}>
      <dl className="pairs">
        {asked.map(([name, value]) => (
          <div className="compare-input" key={name}>
            <dt className="soft clip">{name}</dt>
            <dd className="two-lines" dir="auto">
              {typeof value === "string" ? value : JSON.stringify(value)}
            </dd>
          </div>
        ))}
      </dl>
      <div className="compare-sides">
        {side(from, 0)}
        {side(to, 1)}
      </div>
    </div>
  );
}
