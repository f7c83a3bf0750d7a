import {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  redo,
  undo,
} from "@codemirror/commands";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  placeholder,
  type DecorationSet,
} from "@codemirror/view";
import type { Columns, LineProof, Proof } from "../engine";
import { Signal } from "../ui/signal";
import { basic } from "./basic";

const IN_DOUBT = Decoration.line({ class: "in-doubt" });
const RIGHT = Decoration.mark({
  class: "checksum right",
  attributes: { title: "The checksum fits" },
});
const WRONG = Decoration.mark({ class: "checksum wrong" });

const setMarks = StateEffect.define<DecorationSet>();
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((effect) => effect.is(setMarks))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** The engine counts characters, and the editor halves of some. */
function rangeOf(doc: Text, row: number, { start, end }: Columns): { from: number; to: number } {
  const line = doc.line(Math.min(Math.max(row, 1), doc.lines));
  const offset = (column: number) =>
    line.from + Array.from(line.text).slice(0, column).join("").length;
  return { from: offset(start), to: offset(Math.max(start, end)) };
}

export class Editor {
  readonly edited = new Signal<[text: string]>();
  readonly moved = new Signal();
  private readonly view = new EditorView();
  private readonly language = new Compartment();
  private words = "";
  readonly element = this.view.dom;

  /** With a new history. */
  open(doc: string): void {
    const extensions = [
      history(),
      marks,
      this.language.of([]),
      lintGutter(),
      highlightActiveLine(),
      highlightSpecialChars(),
      placeholder('10 PRINT "HELLO"'),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-label": "The listing",
        autocapitalize: "characters",
        tabindex: "0",
      }),
      // Ctrl+Enter is the desk's, and runs the program.
      keymap.of([
        ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (docChanged) this.edited.send(state.doc.toString());
        else if (selectionSet) this.moved.send();
      }),
    ];
    this.words = "";
    this.view.setState(EditorState.create({ doc, extensions }));
  }

  /** The cursor's, from 1. */
  get row(): number {
    const { doc, selection } = this.view.state;
    return doc.lineAt(selection.main.head).number;
  }

  /** The proof must be of the text as it is. */
  showProof({ lines, remarks, keywords, names }: Proof, doubts: LineProof[]): void {
    const { state } = this.view;
    const sums = lines.flatMap(({ row, checksum, isDamaged }) => {
      const range = checksum && rangeOf(state.doc, row, checksum);
      return range && range.to > range.from
        ? (isDamaged ? WRONG : RIGHT).range(range.from, range.to)
        : [];
    });
    const rows = doubts.map(({ row, body }) =>
      IN_DOUBT.range(state.doc.lineAt(rangeOf(state.doc, row, body).from).from),
    );
    const diagnostics = remarks.map(({ row, columns, isError, message }) => ({
      ...rangeOf(state.doc, row, columns),
      severity: isError ? ("error" as const) : ("warning" as const),
      message,
    }));
    const words = [...keywords, ...names].join();
    this.view.dispatch(setDiagnostics(state, diagnostics), {
      effects: [
        setMarks.of(Decoration.set([...sums, ...rows], true)),
        ...(words === this.words ? [] : [this.language.reconfigure(basic({ keywords, names }))]),
      ],
    });
    this.words = words;
  }

  bodyOf({ row, body }: LineProof): string {
    const { from, to } = rangeOf(this.view.state.doc, row, body);
    return this.view.state.sliceDoc(from, to);
  }

  /** Its checksum stays. */
  replaceBody({ row, body }: LineProof, insert: string): void {
    this.change({ ...rangeOf(this.view.state.doc, row, body), insert });
  }

  replaceAll(insert: string): void {
    this.change({ from: 0, to: this.view.state.doc.length, insert });
  }

  goTo(row: number, column: number): void {
    const anchor = rangeOf(this.view.state.doc, row, { start: column, end: column }).from;
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
  }

  focus(): void {
    this.view.focus();
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
  }

  private change(changes: { from: number; to: number; insert: string }): void {
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }
}
