import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { type ReactNode, useCallback, useEffectEvent } from "react";
import { useEditor } from "../../components/useEditor";

const tags = /\{\{\{?\s*[#^/&]?\s*([^{}]*?)\s*\}?\}\}/g;
const marker = new MatchDecorator({ regexp: new RegExp(tags), decoration: Decoration.mark({ class: "variable" }) });
const highlightTags = ViewPlugin.define(
  (view) => ({
    marks: marker.createDeco(view),
    update(update) {
      this.marks = marker.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

interface PromptEditorProps {
  value: string;
  variables: string[];
  unknown: string[];
  onChange: (value: string) => void;
}

/** Edits mustache instructions. It completes variables, and underlines those that no item has. */
export function PromptEditor({ value, variables, unknown, onChange }: PromptEditorProps): ReactNode {
  const complete = useEffectEvent((context: CompletionContext): CompletionResult | null => {
    const opening = context.matchBefore(/\{\{[#^/]?[^{}]*/);
    if (!opening) return null;
    const closing = context.state.sliceDoc(context.pos, context.pos + 2) === "}}" ? "" : "}}";
    return {
      from: opening.from + (/^\{\{[#^/]?\s*/.exec(opening.text)?.[0].length ?? 2),
      options: variables.map((label) => ({ label, apply: label + closing })),
    };
  });

  const flag = useCallback(
    (doc: Text) =>
      [...doc.toString().matchAll(tags)]
        .filter(([, name = ""]) => unknown.includes(name))
        .map(
          ({ index, 0: tag }): Diagnostic => ({
            from: index,
            to: index + tag.length,
            severity: "error",
            message: "No item has this variable.",
          }),
        ),
    [unknown],
  );
  const extensions = [
    autocompletion({ override: [(context) => complete(context)], icons: false }),
    highlightTags,
    EditorView.lineWrapping,
  ];
  return <div className="editor" ref={useEditor({ label: "Instructions", value, onChange, extensions, flag })} />;
}
