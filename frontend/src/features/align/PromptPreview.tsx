import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useData } from "../../api/queries";
import type { Judge } from "../../api/types";
import { IconButton } from "../../ui/Button";
import { Select } from "../../ui/Field";
import { whole } from "../../ui/format";
import { Notice } from "../../ui/Notice";

/** The exact prompt for one item at a time. */
export function PromptPreview({ judge }: { judge: Judge }): ReactNode {
  const [index, setIndex] = useState(0);
  const [tag, setTag] = useState(0);
  const ids = useData("items/select", { filter: {} }).data?.ids ?? [];
  const { data } = useData(
    "evaluators/preview",
    { judge, item_id: ids[index] },
    { keep: true, enabled: ids.length > 0 },
  );
  const prompts = data?.prompts ?? [];
  const questions = [
    ...(judge.rubric.type === "multi_select" ? (judge.rubric.answers ?? []).map(({ name }) => name) : ["Verdict"]),
    ...(judge.checks ?? []).map((_, i) => `Check ${i + 1}`),
  ];
  return (
    <>
      <div className="row">
        <span className="soft small grow">{`What the model is sent for item ${whole(index + 1)}`}</span>
        {prompts.length > 1 && (
          <Select aria-label="Question" value={tag} options={questions.map((name, i) => [i, name])} onChange={setTag} />
        )}
        <IconButton
          icon={ChevronLeft}
          label="Previous item"
          disabled={index === 0}
          onClick={() => setIndex(index - 1)}
        />
        <IconButton
          icon={ChevronRight}
          label="Next item"
          disabled={index + 1 >= ids.length}
          onClick={() => setIndex(index + 1)}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="prompt-preview stack scroll grow" tabIndex={0}>
        {data?.problem && <Notice tone="bad">{data.problem}</Notice>}
        {prompts[tag]?.map(({ role, content }, i) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: messages have no other identity
          <div key={i}>
            <div className="eyebrow">{role}</div>
            <pre>{content}</pre>
          </div>
        ))}
      </div>
    </>
  );
}
