import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { EditorView, keymap, tooltips } from "@codemirror/view";
import { type RefObject, useEffect, useEffectEvent, useRef } from "react";
import "./editor.css";

interface EditorOptions {
  label: string;
  value: string;
  onChange?: (value: string) => void;
  /** Read once, when the editor is made. */
  extensions: Extension;
  /** Finds what to underline. It runs again when it or the value changes. */
  flag?: (doc: Text) => Diagnostic[];
}

/** Puts CodeMirror in the element that is given the ref. */
export function useEditor(options: EditorOptions): RefObject<HTMLDivElement | null> {
  const { value, flag } = options;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent((text: string) => text !== value && options.onChange?.(text));
  const first = useEffectEvent(() => options);

  useEffect(() => {
    const { label, value, extensions } = first();
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: value,
      extensions: [
        extensions,
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        tooltips({ position: "fixed" }),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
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
    if (flag) editor.dispatch(setDiagnostics(editor.state, flag(editor.state.doc)));
  }, [value, flag]);

  return parent;
}
