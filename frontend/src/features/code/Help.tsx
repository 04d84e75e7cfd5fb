import type { ReactNode } from "react";
import type { Code, CodeHelp } from "../../api/types";
import { whole } from "../../ui/format";

const returns: Record<Code["language"], [code: string, meaning: string][]> = {
  python: [
    ["return True", "The value: a boolean or a float."],
    ['return False, "Why"', "The value with a rationale."],
    ["return None", "Abstains: the item gets no answer."],
  ],
  javascript: [
    ["return true", "The value: a boolean or a float."],
    ['return [false, "Why"]', "The value with a rationale."],
    ["return null", "Abstains: the item gets no answer."],
  ],
};

export function Help({ help, language }: { help: CodeHelp; language: Code["language"] }): ReactNode {
  const { seconds, megabytes, printed_bytes } = help.limits;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <aside className="code-help stack scroll small" aria-label="Help" tabIndex={0}>
      <Terms title="Variables" terms={help.variables.map(({ name, meaning }) => [name, meaning])} />
      <Terms title="Results" terms={returns[language]} />
      <Terms title="Helpers" terms={help.helpers.map((h) => [`${h.name}(${h.parameters})`, h.meaning])} />
      <section>
        <h2>Libraries</h2>
        <p className="soft">
          {language === "python" ? "Python 3.12's standard library, with " : "JavaScript's own objects, with "}
          <code>{help.libraries[language]?.join(", ")}</code>. No other package can be imported.
        </p>
      </section>
      <section>
        <h2>Limits</h2>
        <p className="soft">
          {`Each item has ${seconds} seconds and ${megabytes} MB, and the first ${whole(printed_bytes)} bytes that it prints are shown. There are no files, network, environment or subprocesses.`}
        </p>
      </section>
      <section>
        <h2>Keys</h2>
        <p className="soft">Ctrl or ⌘ with Enter runs the chosen item. Esc and then Tab leaves the editor.</p>
      </section>
    </aside>
  );
}

function Terms({ title, terms }: { title: string; terms: [code: string, meaning: string][] }): ReactNode {
  return (
    <section>
      <h2>{title}</h2>
      <dl>
        {terms.map(([code, meaning]) => (
          <div key={code}>
            <dt>
              <code>{code}</code>
            </dt>
            <dd className="soft">{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
