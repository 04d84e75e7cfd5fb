import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useData } from "../../api/queries";
import { count, percent } from "../../ui/format";
import { Notice } from "../../ui/Notice";

const heaviest = 6;

/** What a version's fit relies on, heaviest first. */
export function Leans({ version }: { version: number }): ReactNode {
  const { data } = useData("versions/leaning", { id: version });
  const [all, setAll] = useState(false);
  if (!data) return null;
  const { leans, warning } = data;
  return (
    <section className="stack" aria-label="What it leans on">
      <h3>What it leans on</h3>
      {leans.length === 0 && <p className="soft">Nothing: no signal tells the labels apart.</p>}
      {leans.slice(0, all ? undefined : heaviest).map(({ signal, words, share, positive }) => {
        const Way = positive ? ArrowUp : ArrowDown;
        return (
          <div key={signal} className="stack tight small">
            <div className="row lean">
              <Way role="img" aria-hidden={false} aria-label={positive ? "Raises the answer" : "Lowers the answer"} />
              <span className="grow">{words}</span>
              <span className="soft figures">{percent(share)}</span>
            </div>
            <progress aria-label={words} value={share} />
          </div>
        );
      })}
      {!all && leans.length > heaviest && (
        <button type="button" className="link small" onClick={() => setAll(true)}>
          {`Show ${count(leans.length - heaviest, "lighter signal")}`}
        </button>
      )}
      {warning && <Notice>{warning}</Notice>}
    </section>
  );
}
