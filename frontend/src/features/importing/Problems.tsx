import type { ReactNode } from "react";
import { count } from "../../ui/format";
import { Notice } from "../../ui/Notice";

const mostProblems = 100;

/** The cells of a returned workbook that could not be read. */
export function Problems({ problems }: { problems: { cell: string; message: string }[] }): ReactNode {
  if (problems.length === 0) return null;
  return (
    <>
      <Notice tone="warn">{`${count(problems.length, "problem")}. You can import the file again once it is corrected.`}</Notice>
      <table className="sheet-table">
        <tbody>
          {problems.slice(0, mostProblems).map(({ cell, message }) => (
            <tr key={cell + message}>
              <th scope="row" className="figure">
                {cell}
              </th>
              <td>{message}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
