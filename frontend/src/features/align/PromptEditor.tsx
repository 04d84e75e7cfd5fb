import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Decoration, EditorView, keymap, MatchDecorator, tooltips, ViewPlugin } from "@codemirror/view";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";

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
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent((text: string) => text !== value && onChange(text));
  const first = useEffectEvent(() => value);
  const complete = useEffectEvent((context: CompletionContext): CompletionResult | null => {
    const opening = context.matchBefore(/\{\{[#^/]?[^{}]*/);
    if (!opening) return null;
    const closing = context.state.sliceDoc(context.pos, context.pos + 2) === "}}" ? "" : "}}";
    return {
      from: opening.from + (/^\{\{[#^/]?\s*/.exec(opening.text)?.[0].length ?? 2),
      options: variables.map((label) => ({ label, apply: label + closing })),
    };
  });

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: first(),
      extensions: [
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        autocompletion({ override: [(context) => complete(context)], icons: false }),
        tooltips({ position: "fixed" }),
        highlightTags,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Instructions" }),
        EditorView.updateListener.of((update) => update.docChanged && changed(update.state.doc.toString())),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useEffect(() => {
    const editor = view.current;
    if (!editor) return;
    // While the user types, the editor is ahead of its value and must not be set back.
    if (!editor.hasFocus && editor.state.doc.toString() !== value) {
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: value } });
    }
    const flagged = [...editor.state.doc.toString().matchAll(tags)]
      .filter(([, name = ""]) => unknown.includes(name))
      .map(
        ({ index, 0: tag }): Diagnostic => ({
          from: index,
          to: index + tag.length,
          severity: "error",
          message: "No item has this variable.",
        }),
      );
    editor.dispatch(setDiagnostics(editor.state, flagged));
  }, [value, unknown]);

  return <div className="prompt-editor" ref={parent} />;
}
