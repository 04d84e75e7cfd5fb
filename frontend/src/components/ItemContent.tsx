import { memo, type ReactNode } from "react";
import Markdown, { type Components } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkGfm from "remark-gfm";
import type { Content, Item, Value } from "../api/types";
import "./item.css";

/** Longer text is shown as it is, since parsing it would hold up the screen. */
const longestMarkdown = 50_000;

// Nothing in an item may load or lead anywhere, and an annotator must see all that the judge does.
const inert: Components = {
  a: ({ href, children }) => (
    <span className="inert-link">
      {children}
      {href && !href.endsWith(String(children)) && <span className="soft"> ({href})</span>}
    </span>
  ),
  img: ({ src, alt }) => <span className="soft">{`[image: ${alt} (${src})]`}</span>,
};

function structured(value: Value): unknown {
  if (typeof value !== "string") return value;
  try {
    return /^\s*[[{]/.test(value) ? JSON.parse(value) : undefined;
  } catch {
    return undefined;
  }
}

/** Typesets Markdown or JSON. Raw shows text letter for letter. */
function RichText({ value, raw }: { value: Value; raw?: boolean }): ReactNode {
  if (value === "" || value === null) return <p className="soft">(empty)</p>;
  if (typeof value !== "string") return <pre className="code">{JSON.stringify(value, null, 2)}</pre>;
  // JSON in text keeps its own spelling, which may be the very thing that is judged.
  if (raw || value.length > longestMarkdown || structured(value) !== undefined)
    return <pre className="code">{value}</pre>;
  return (
    <div className="prose" dir="auto">
      <Markdown remarkPlugins={[remarkGfm, remarkBreaks]} components={inert} urlTransform={(url) => url}>
        {value}
      </Markdown>
    </div>
  );
}

function ToolCalls({ calls }: { calls: Value }): ReactNode {
  return (Array.isArray(calls) ? calls : [calls]).map((call, i) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: an item's calls never change
    <dl className="pairs tool-call" key={i}>
      {Object.entries(call && typeof call === "object" ? call : { call }).map(([name, value]) => (
        <Pair key={name} name={name} value={value} />
      ))}
    </dl>
  ));
}

function Pair({ name, value }: { name: string; value: Value }): ReactNode {
  return (
    <>
      <dt className="soft">{name}</dt>
      <dd>{typeof value === "string" ? value : <code>{JSON.stringify(value, null, 1).replace(/\n */g, " ")}</code>}</dd>
    </>
  );
}

function Part({ title, kind = "", children }: { title: string; kind?: string; children: ReactNode }): ReactNode {
  return (
    <section className={`item-part stack tight ${kind}`}>
      <h2 className="eyebrow">{title}</h2>
      {children}
    </section>
  );
}

type Shown = Content & Pick<Item, "step">;

function noOutput({ step, metadata }: Shown): string {
  if (!step) return "This is a test case: it has no output yet.";
  return metadata?.error ? `The call failed: ${metadata.error}` : "No output was recorded.";
}

export const ItemContent = memo(function ItemContent({ item, raw }: { item: Shown; raw?: boolean }): ReactNode {
  return (
    <article className="item">
      {item.history && (
        <Part title="Conversation so far">
          {item.history.map((turn, i) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: an item's turns never change
            <div className="turn" key={i}>
              <span className="soft small clip">{turn.role}</span>
              <div className="stack tight">
                {(turn.content || !turn.tool_calls) && <RichText value={turn.content} raw={raw} />}
                {turn.tool_calls !== undefined && <ToolCalls calls={turn.tool_calls} />}
              </div>
            </div>
          ))}
        </Part>
      )}
      {Object.entries(item.inputs ?? {}).map(([name, value]) => (
        <Part key={name} title={name}>
          <RichText value={value} raw={raw} />
        </Part>
      ))}
      {item.tool_calls !== undefined && (
        <Part title="Tool calls">
          <ToolCalls calls={item.tool_calls} />
        </Part>
      )}
      <Part title="Output" kind="output">
        {item.output === undefined ? (
          <p className="soft">{noOutput(item)}</p>
        ) : (
          <RichText value={item.output} raw={raw} />
        )}
      </Part>
      {item.reference_output !== undefined && (
        <Part title="Reference output">
          <RichText value={item.reference_output} raw={raw} />
        </Part>
      )}
      {item.metadata && (
        <Part title="Metadata">
          <dl className="pairs">
            {Object.entries(item.metadata).map(([name, value]) => (
              <Pair key={name} name={name} value={value} />
            ))}
          </dl>
        </Part>
      )}
    </article>
  );
});
