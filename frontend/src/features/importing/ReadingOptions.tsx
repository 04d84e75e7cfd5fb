import type { ReactNode } from "react";
import type { ImportPreview, Plan } from "../../api/types";
import { Checkbox, Field, Select } from "../../ui/Field";
import { count, whole } from "../../ui/format";

/** The window has a control for each flag that a message names. */
export const withoutFlags = (message: string): string => message.replace(/ \(--[^)]*\)/g, "");

const encodings = [
  ["", "UTF-8"],
  ["windows-1252", "Windows-1252 (Western Europe, the Americas)"],
  ["windows-1250", "Windows-1250 (Central Europe)"],
  ["windows-1251", "Windows-1251 (Cyrillic)"],
  ["windows-1254", "Windows-1254 (Turkish)"],
  ["macintosh", "Mac Roman"],
  ["shift_jis", "Shift JIS (Japanese)"],
  ["gb18030", "GB18030 (Simplified Chinese)"],
  ["big5", "Big5 (Traditional Chinese)"],
  ["euc-kr", "EUC-KR (Korean)"],
  ["utf-16le", "UTF-16"],
] as const;

interface ReadingProps {
  preview?: ImportPreview;
  plan: Plan;
  onChange: (plan: Plan) => void;
}

/** The choices that only some files need. */
export function ReadingOptions({ preview, plan, problem, onChange }: ReadingProps & { problem: string }): ReactNode {
  const { encoding } = plan;
  const plain =
    preview?.native &&
    preview.labels + preview.scores === 0 &&
    preview.rows.every(([id, , output, reference]) => !id && output && !reference);
  return (
    <>
      {(encoding !== undefined || problem.includes("--encoding")) && (
        <Field label="The text was saved as">
          <Select value={encoding ?? ""} options={encodings} onChange={(encoding) => onChange({ encoding })} />
        </Field>
      )}
      {preview && preview.sheets.length > 1 && (
        <Field label={preview.format === "xlsx" ? "Sheet" : "List"}>
          <Select
            value={plan.sheet ?? preview.sheet}
            options={[
              ...(preview.sheet ? [] : [["", "Choose…"] as const]),
              ...preview.sheets.map((sheet) => [sheet, sheet] as const),
            ]}
            onChange={(sheet) => onChange({ encoding, sheet })}
          />
        </Field>
      )}
      {plain && (
        <Field label="Each output is">
          <Select
            value="output"
            options={[
              ["output", "The text to judge"],
              ["reference", "A reference, as in a Freeplay dataset"],
            ]}
            onChange={() => onChange({ ...plan, columns: [{ name: "output", role: "reference" }] })}
          />
        </Field>
      )}
    </>
  );
}

/** The rows that have a fault of their own, and the offer to go on without them. */
export function BadRows({ preview, plan, problem, onChange }: ReadingProps & { problem: string }): ReactNode {
  const { bad_rows: bad = 0, faults = [] } = preview ?? {};
  if (bad === 0 && !plan.skip && !problem.includes("--skip-problems")) return null;
  return (
    <section className="stack tight" aria-label="Rows with a problem">
      {bad > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <ul className="faults scroll small" tabIndex={0}>
          {faults.map((fault) => (
            <li key={fault}>{withoutFlags(fault)}</li>
          ))}
          {bad > faults.length && <li className="soft">{`These are the first of ${whole(bad)}.`}</li>}
        </ul>
      )}
      <Checkbox checked={plan.skip ?? false} onChange={(skip) => onChange({ ...plan, skip })}>
        {`Leave out ${bad > 0 ? `the ${count(bad, "row")}` : "any row"} with a problem, and import the rest`}
      </Checkbox>
    </section>
  );
}
