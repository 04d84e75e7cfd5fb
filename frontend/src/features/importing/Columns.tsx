import type { ReactNode } from "react";
import type { Column, ImportPreview } from "../../api/types";
import { typeNames } from "../../components/rubric";
import { Input, type Options, Select } from "../../ui/Field";

const roles: Options<Column["role"]> = [
  ["input", "Input"],
  ["output", "Output (to be judged)"],
  ["reference", "Reference output"],
  ["label", "An annotator's label"],
  ["score", "An evaluator's score"],
  ["metadata", "Metadata"],
  ["history", "Conversation history"],
  ["tool_calls", "Tool calls"],
  ["id", "Id"],
  ["case", "Case"],
  ["split", "Split"],
  ["ignore", "Leave out"],
];

const repeatable: Column["role"][] = ["input", "label", "score", "metadata", "ignore"];

interface ColumnsProps {
  preview: ImportPreview;
  columns: Column[];
  onChange: (columns: Column[]) => void;
}

/** Says what each column of a table is taken for, and lets the user change it. */
export function Columns({ preview, columns, onChange }: ColumnsProps): ReactNode {
  const edit = (edited: Column): void => {
    const displaced = (column: Column): boolean => column.role === edited.role && !repeatable.includes(column.role);
    onChange(columns.map((c) => (c.name === edited.name ? edited : displaced(c) ? { ...c, role: "metadata" } : c)));
  };
  return (
    <table className="import-table">
      <thead>
        <tr className="eyebrow">
          <th style={{ width: "20%" }}>Column</th>
          <th>First values</th>
          <th style={{ width: 390 }}>Holds</th>
        </tr>
      </thead>
      <tbody>
        {columns.map((column) => (
          <tr key={column.name} className={column.role === "output" ? "is-output" : ""}>
            <th className="clip" title={column.name}>
              {column.name}
            </th>
            <td className="clip soft">{column.samples?.join("  ·  ")}</td>
            <td>
              <Role column={column} preview={preview} onChange={edit} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface RoleProps {
  column: Column;
  preview: ImportPreview;
  onChange: (column: Column) => void;
}

function Role({ column, preview, onChange }: RoleProps): ReactNode {
  const { name, role } = column;
  const read = preview.columns.find((c) => c.name === name);
  const created = preview.new_criteria.find((c) => c.name === read?.criterion);
  const by = role === "label" ? "Annotator" : "Evaluator";
  return (
    <div className="import-role">
      <Select
        aria-label={`What ${name} holds`}
        value={role}
        options={role === "undecided" ? [[role, "Output or reference?"], ...roles] : roles}
        onChange={(role) => onChange({ ...column, role })}
      />
      {(role === "label" || role === "score") && (
        <>
          {created || read?.problem ? (
            <Select
              aria-label={`Type of ${name}`}
              value={column.type ?? created?.type ?? ""}
              options={[["", "Type from the values"], ...Object.entries(typeNames)]}
              onChange={(type) => onChange({ ...column, type: (type || undefined) as Column["type"] })}
            />
          ) : (
            <span />
          )}
          <div className="row soft small">
            Criterion
            <Input
              className="input grow"
              aria-label={`Criterion of ${name}`}
              placeholder={read?.criterion}
              value={column.criterion ?? ""}
              onChange={(criterion) => onChange({ ...column, criterion })}
            />
          </div>
          <div className="row soft small">
            {by}
            <Input
              className="input grow"
              aria-label={`${by} of ${name}`}
              placeholder={read?.by}
              value={column.by ?? ""}
              onChange={(by) => onChange({ ...column, by })}
            />
          </div>
        </>
      )}
    </div>
  );
}

/** The start of a file in Assize's own format, which needs no choices. */
export function FirstRows({ preview }: { preview: ImportPreview }): ReactNode {
  return (
    <table className="import-table">
      <thead>
        <tr className="eyebrow">
          {preview.columns.map(({ name }) => (
            <th className="clip" key={name}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {preview.rows.map((cells, i) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a file's rows never change
          <tr key={i}>
            {preview.columns.map(({ name }, j) => (
              <td className="clip" key={name}>
                {cells[j]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
