// What the editor knows of BASIC. The words themselves come from the engine.

import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { StreamLanguage, syntaxHighlighting, type StringStream } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Proof } from "../engine";

type Words = Pick<Proof, "keywords" | "names">;

/** A checksum, a name, or the row that declares the notation. */
const NOT_TYPED = /:rem\b|\{[^{}\n]*\}|\[[^[\]\n]*\]|^;.*/gm;

interface Context {
  within: "start" | "code" | "string" | "data" | "remark";
}

function token(stream: StringStream, context: Context, { keywords }: Words): string | null {
  if (stream.sol()) context.within = "start";
  if (context.within === "start") {
    context.within = stream.peek() === ";" ? "remark" : "code";
    // Some magazines print the checksum first.
    if (stream.match(/^\s*(\w{2}\s+(?=\d))?\d+/)) return "labelName";
  }
  if (context.within === "remark" || stream.match(/^:rem \d+\s*$/)) {
    stream.skipToEnd();
    return "comment";
  }
  if (stream.match(/^(\{[^{}"]*\}|\[[^[\]"]+\])/)) return "atom";
  if (stream.eat('"')) {
    context.within = context.within === "string" ? "code" : "string";
    return "string";
  }
  if (context.within === "string") {
    stream.next();
    return "string";
  }
  if (context.within === "data" && stream.match(/^[^:"]+/)) return null;
  context.within = "code";
  const keyword = keywords.find((word) => /^[A-Z]/.test(word) && stream.match(word, true, true));
  if (keyword === "REM") context.within = "remark";
  if (keyword === "DATA") context.within = "data";
  if (keyword) return "keyword";
  stream.next();
  return null;
}

function complete(context: CompletionContext, { keywords, names }: Words): CompletionResult | null {
  const name = context.matchBefore(/[{[][^{}[\]"]*/);
  if (name) {
    const rest = /^[^{}[\]"\n]*[}\]]/.exec(
      context.state.sliceDoc(context.pos, context.state.doc.lineAt(context.pos).to),
    );
    const options = names.map((label) => ({
      label,
      apply(view: EditorView, _: unknown, from: number, to: number) {
        const changes = { from, to: to + (rest?.[0].length ?? 0), insert: label };
        view.dispatch({
          changes,
          selection: { anchor: from + label.length },
          userEvent: "input.complete",
        });
      },
    }));
    return { from: name.from, options };
  }
  // Keywords run into variables, so unasked they would only be in the way.
  const word = context.explicit && context.matchBefore(/[A-Za-z]*/);
  return word ? { from: word.from, options: keywords.map((label) => ({ label })) } : null;
}

/** As on the machine, letters come out as capitals, unless the listing has small ones. */
const capitals = EditorView.inputHandler.of((view, from, to, typed) => {
  const insert = typed.toUpperCase();
  if (!/^[a-z]$/.test(typed) || view.composing) return false;
  if (/[a-z]/.test(view.state.doc.toString().replace(NOT_TYPED, ""))) return false;
  const selection = { anchor: from + insert.length };
  view.dispatch({
    changes: { from, to, insert },
    selection,
    userEvent: "input.type",
    scrollIntoView: true,
  });
  return true;
});

export function basic(words: Words): Extension {
  return [
    StreamLanguage.define<Context>({
      startState: () => ({ within: "start" }),
      token: (stream, context) => token(stream, context, words),
    }),
    syntaxHighlighting(classHighlighter),
    autocompletion({ override: [(context) => complete(context, words)], icons: false }),
    capitals,
  ];
}
