import { CircleAlert, FlaskConical, LoaderCircle, Play, Square } from "lucide-react";
import type { ReactNode } from "react";
import { useData } from "../../api/queries";
import type { Tried } from "../../api/types";
import { Answer } from "../../components/Answer";
import { ListBox } from "../../components/ListBox";
import { Button } from "../../ui/Button";
import { count, measure, whole } from "../../ui/format";
import { Badge, Failure, Notice } from "../../ui/Notice";
import { Empty, Waiting } from "../../ui/Page";
import type { Tries } from "./useTries";

function tallyOf(results: Tried[]): string {
  const kinds: [string, (t: Tried) => unknown][] = [
    ["yes", (t) => t.value === true],
    ["no", (t) => t.value === false],
    ["scored", (t) => typeof t.value === "number"],
    ["abstained", (t) => t.abstained],
    ["failed", (t) => t.error],
  ];
  return kinds
    .map(([name, is]) => [name, results.filter(is).length] as const)
    .flatMap(([name, n]) => (n > 0 ? `${whole(n)} ${name}` : []))
    .join(" · ");
}

/** Tries the draft on a sample: each item's variables on the left of its result. */
export function TestPanel({ tries, starting }: { tries: Tries; starting: boolean }): ReactNode {
  const { ids, chosen, results, fresh, running } = tries;
  const tally = tallyOf(ids?.flatMap((id) => results.get(id) ?? []) ?? []);
  return (
    <section className="code-test" aria-label="Test panel">
      <header className="row">
        <h2>Test</h2>
        {(starting || running) && <LoaderCircle className="spin soft" />}
        <span className="soft grow clip figures" role="status">
          {starting
            ? "Starting Python. The first time takes a few seconds."
            : tally
              ? `${tally}${fresh ? "" : ", before your last change"}`
              : ids && `${count(ids.length, "item")} loaded. Testing stores no score.`}
        </span>
        {running ? (
          <Button icon={Square} onClick={tries.stop}>
            Stop
          </Button>
        ) : (
          <>
            <Button icon={Play} disabled={!chosen} onClick={() => tries.run([chosen])}>
              Run this item
            </Button>
            <Button disabled={!chosen} onClick={() => tries.run(ids ?? [])}>{`Run all ${ids?.length ?? ""}`}</Button>
          </>
        )}
      </header>
      {!ids ? (
        <Waiting error={tries.error} />
      ) : ids.length === 0 ? (
        <Empty icon={FlaskConical} title="No item to test on">
          None of the items has both an output and this target, outside the test split.
        </Empty>
      ) : (
        <div className={`panes ${fresh ? "" : "outdated"}`}>
          <ListBox
            label="Items"
            className="code-items"
            ids={ids}
            chosen={ids.indexOf(chosen)}
            onChoose={(index) => tries.choose(ids[index] ?? 0)}
          >
            {({ id, output }) => (
              <>
                <span className="grow clip">{output || "(empty)"}</span>
                <Outcome tried={results.get(id)} />
              </>
            )}
          </ListBox>
          <Variables id={chosen} />
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <section className="code-result stack scroll" aria-label="Result" tabIndex={0}>
            {tries.error ? <Failure error={tries.error} /> : <Result tried={results.get(chosen)} />}
          </section>
        </div>
      )}
    </section>
  );
}

function Outcome({ tried }: { tried?: Tried }): ReactNode {
  if (!tried) return null;
  if (tried.error) {
    return (
      <Badge tone="bad" icon={CircleAlert}>
        Error
      </Badge>
    );
  }
  return <span className="outcome">{tried.abstained ? "Abstained" : <Answer value={tried.value} />}</span>;
}

function Variables({ id }: { id: number }): ReactNode {
  const { data } = useData("code/variables", { id }, { keep: true });
  const variables = Object.entries(data ?? {}).filter(([name]) => name !== "reference_similarity");
  return (
    <dl className="code-variables scroll" aria-label="Variables" tabIndex={0}>
      {variables.map(([name, value]) => (
        <div key={name}>
          <dt className="eyebrow">{name}</dt>
          <dd>
            <pre>{JSON.stringify(value, null, 2)}</pre>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Result({ tried }: { tried?: Tried }): ReactNode {
  if (!tried) return <p className="soft">Run it to see this item's value, what it prints, and any error.</p>;
  const { error, raw, value, rationale, printed, seconds } = tried;
  return (
    <>
      <div className="row">
        {error ? <span className="answer">No score</span> : <Outcome tried={tried} />}
        {raw !== undefined && raw !== value && <span className="soft figures">{`from ${measure(raw)}`}</span>}
        <span className="grow" />
        <span className="soft small figures">
          {seconds < 1 ? `${(1000 * seconds).toFixed(1)} ms` : `${seconds.toFixed(1)} s`}
        </span>
      </div>
      {error && <Notice tone="bad">{error}</Notice>}
      {rationale && <p className="rationale">{rationale}</p>}
      {printed && (
        <div>
          <h3 className="eyebrow">Printed</h3>
          <pre>{printed}</pre>
        </div>
      )}
    </>
  );
}
