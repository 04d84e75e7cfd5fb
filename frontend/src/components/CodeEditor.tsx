import { autocompletion, type Completion, closeBrackets, completeFromList, ifNotIn } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import type { Diagnostic } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { type ReactNode, useCallback, useEffectEvent } from "react";
import { useCatalog } from "../api/state";
import type { Code, CodeHelp } from "../api/types";
import { useEditor } from "./useEditor";

export const languageNames: Record<Code["language"], string> = { python: "Python", javascript: "JavaScript" };

interface Vocabulary {
  /** Variables and helpers. */
  words: Completion[];
  /** The names inside `inputs` and `metadata`. */
  members: Record<string, string[]>;
}

export function useVocabulary(help?: CodeHelp): Vocabulary {
  const { variables = [], helpers = [] } = help ?? {};
  const { fields } = useCatalog().inventory;
  const namesIn = (wanted: string): string[] => fields.filter(({ part }) => part === wanted).map(({ name }) => name);
  return {
    words: [
      ...variables.map(({ name, meaning }) => ({ label: name, info: meaning, boost: 1 })),
      ...helpers.map(({ name, parameters, meaning }) => ({
        label: name,
        detail: `(${parameters})`,
        info: meaning,
        boost: 1,
      })),
    ],
    members: { inputs: namesIn("inputs"), metadata: namesIn("metadata") },
  };
}

interface CodeEditorProps {
  /** Read once: key the editor by it. */
  language: Code["language"];
  value: string;
  /** Without it the code is only shown. */
  onChange?: (value: string) => void;
  onRun?: () => void;
  vocabulary?: Vocabulary;
  fault?: { line?: number; error?: string };
}

export function CodeEditor({ language, value, onChange, onRun, vocabulary, fault }: CodeEditorProps): ReactNode {
  const support = language === "python" ? python() : javascript();
  const known = useEffectEvent(() => vocabulary);
  const run = useEffectEvent(() => {
    onRun?.();
    return true;
  });
  const { line, error } = fault ?? {};
  const flag = useCallback(
    (doc: Text): Diagnostic[] => {
      if (!line || !error || line > doc.lines) return [];
      const { from, to, text } = doc.line(line);
      return [{ from: from + text.length - text.trimStart().length, to, severity: "error", message: error }];
    },
    [line, error],
  );
  const words = ifNotIn(["String", "TemplateString", "Comment", "LineComment", "PropertyName", "."], (context) =>
    completeFromList(known()?.words ?? [])(context),
  );
  const parent = useEditor({
    label: "Code",
    value,
    onChange,
    flag,
    extensions: [
      support,
      syntaxHighlighting(classHighlighter),
      lineNumbers(),
      onChange
        ? [
            keymap.of([{ key: "Mod-Enter", run: () => run() }, indentWithTab]),
            indentUnit.of(language === "python" ? "    " : "  "),
            indentOnInput(),
            bracketMatching(),
            closeBrackets(),
            autocompletion({ icons: false }),
            support.language.data.of({ autocomplete: words }),
            support.language.data.of({
              autocomplete: (context: Parameters<typeof words>[0]) => {
                const opening =
                  language === "python" ? /(\w+)(?:\[|\.get\()["']([^"']*)$/ : /(\w+)(?:\.|\[["'])([\w ]*)$/;
                const [, owner = "", typed = ""] = opening.exec(context.matchBefore(opening)?.text ?? "") ?? [];
                const names = known()?.members[owner];
                return names ? { from: context.pos - typed.length, options: names.map((label) => ({ label })) } : null;
              },
            }),
          ]
        : EditorState.readOnly.of(true),
    ],
  });
  return <div className="editor" ref={parent} />;
}
