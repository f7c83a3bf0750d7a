import type { Draft, LineProof, Place } from "../engine";
import { chosenOf, type Work } from "../store/works";
import { button } from "../ui/button";
import { IS_TOUCHED } from "../ui/device";
import { choose } from "../ui/dialog";
import { el, refill, type Child } from "../ui/dom";
import { reasonOf } from "../ui/messages";
import { Signal } from "../ui/signal";
import { count } from "../ui/words";
import { Card } from "./card";
import { Editor } from "./editor";
import { sheetOf, type Pictures } from "./pictures";
import { Proofreading } from "./proofreading";
import { strip } from "./strip";
import type { Printed } from "./viewer";

/** Checking waits for a pause in the typing that is this long, or as long as the last check took. */
const PAUSE_MS = 60;
/** Fewer may well have been printed. */
const FAULTS_OF_A_SCAN = 3;

/** The desk's side for the listing: the editor, the card above it, and the totals below. */
export class ListingPane {
  readonly edited = new Signal();
  readonly shown = new Signal<[lines: Printed[], current: number | undefined]>();
  readonly editor = new Editor();
  readonly card = new Card({
    step: (by) => this.step(by),
    settle: (text) => this.settle(text),
    edit: () => this.editor.focus(),
  });
  private readonly totals = el("div", { class: "tools totals" });
  readonly element = el(
    "section",
    { class: "listing", "aria-label": "Proofreading" },
    this.card.element,
    this.editor.element,
    this.totals,
  );

  private work?: Work;
  private draft?: Draft;
  /** Nothing while the text is ahead of it, or over a limit. */
  private state?: Proofreading;
  private timer?: number;
  private checkingMs = 0;
  /** The places whose strip is on the card. */
  private cut?: Place[];

  constructor(private readonly pictures: Pictures) {
    this.editor.moved.listen(() => this.paint());
    this.editor.edited.listen((text) => {
      if (this.draft) this.draft.text = text;
      this.state = undefined;
      this.edited.send();
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.check(), Math.max(PAUSE_MS, this.checkingMs));
    });
  }

  /** Starts at the first doubt, unless this work is on the desk already. */
  show(work: Work): void {
    const draft = chosenOf(work)?.draft;
    const [isNew, row] = [
      draft !== this.draft,
      work.id === this.work?.id && work !== this.work && this.editor.row,
    ];
    [this.work, this.draft, this.state] = [work, draft, undefined];
    this.element.hidden = !draft;
    const hasChoices = draft?.readings.some(({ isDoubtful }) => isDoubtful);
    this.element.dataset.card = hasChoices ? "choices" : work.sheets[0] ? "strip" : "remarks";
    if (isNew) this.editor.open(draft?.text ?? "");
    const state = this.check();
    if (!draft) this.shown.send([], undefined);
    else if (row) this.editor.goTo(row, 0);
    else if (isNew) this.goTo(state?.doubts[0] ?? state?.proof.lines[0]);
  }

  /** Whether it has faults, and no checksums to mend them by. */
  get couldBeGuessed(): boolean {
    const proof = this.state?.proof;
    return !!proof && !proof.scheme && proof.remarks.length >= FAULTS_OF_A_SCAN;
  }

  focus(): void {
    // In the editor, a phone would cover half of the desk with its keyboard.
    const isInDoubt = this.state?.doubts.some(({ row }) => row === this.editor.row);
    if (isInDoubt || (IS_TOUCHED && this.draft?.text)) this.card.element.focus();
    else this.editor.focus();
  }

  goToLine(isWanted: (line: LineProof) => boolean): void {
    this.goTo(this.checked()?.proof.lines.findLast(isWanted));
  }

  private goTo(line: LineProof | undefined): void {
    if (line) this.editor.goTo(line.row, line.body.start);
  }

  private checked(): Proofreading | undefined {
    return this.state ?? this.check();
  }

  private check(): Proofreading | undefined {
    clearTimeout(this.timer);
    if (!this.draft) return undefined;
    const start = performance.now();
    try {
      this.state = new Proofreading(this.draft, this.work?.machine);
    } catch (error) {
      refill(this.totals, el("p", { class: "wrong", role: "alert" }, reasonOf(error)));
      return undefined;
    }
    this.editor.showProof(this.state.proof, this.state.doubts);
    this.checkingMs = performance.now() - start;
    this.paintTotals(this.state);
    this.paint();
    return this.state;
  }

  private step(by: 1 | -1): void {
    this.goTo(this.checked()?.doubtFrom(this.editor.row, by));
  }

  private settle(text?: string): void {
    const state = this.checked();
    const line = state?.lineAt(this.editor.row);
    const reading = line && state?.readingOf(line);
    if (!line || !reading) return;
    if (text === undefined) {
      reading.isKept = true;
      this.edited.send();
    } else {
      this.editor.replaceBody(line, text);
    }
    const after = this.check();
    // A reading that fails its checksum settles nothing.
    if (state?.doubts.includes(line) && !after?.doubts.some(({ row }) => row === line.row))
      this.step(1);
  }

  private paint(): void {
    const { state, editor } = this;
    if (!state) return;
    const line = state.lineAt(editor.row);
    this.card.show(state, editor.row, line, line ? editor.bodyOf(line) : "");
    const places = chosenOf(this.work)?.places ?? [];
    const doubts = new Set(state.doubts.map(({ origin }) => origin));
    this.shown.send(
      places.map((places, origin) => ({ origin, places, isInDoubt: doubts.has(origin) })),
      line?.origin,
    );

    const own = places[line?.origin ?? -1];
    const reading = line && state.readingOf(line);
    const isCut = own === this.cut;
    this.cut = own;
    if (own?.length) {
      if (!isCut) void this.showStrip(own);
    } else {
      const isNews = reading && reading.scanned !== editor.bodyOf(line);
      this.card.showPrinted(
        isNews && el("p", {}, "The file has ", el("code", {}, reading.scanned)),
      );
    }
  }

  private async showStrip(places: Place[]): Promise<void> {
    const rows: [Place, HTMLImageElement][] = [];
    for (const place of places) {
      const sheet = this.work && sheetOf(this.work, place);
      const image = sheet && (await this.pictures.of(sheet));
      if (image) rows.push([place, image]);
    }
    if (places === this.cut) this.card.showPrinted(rows.length > 0 && strip(rows));
  }

  private paintTotals({ proof: { lines, remarks, notices, scheme } }: Proofreading): void {
    const summed = lines.filter(({ checksum }) => checksum);
    const right = summed.filter(({ isDamaged }) => !isDamaged).length;
    const list = async () => {
      const numberAt = (row: number) => lines.find((line) => line.row === row)?.number;
      const offers = [
        ...notices.map((notice) => ({ id: "", name: "The listing", detail: notice })),
        ...remarks.map(({ row, message }, index) => ({
          id: String(index),
          name: numberAt(row) === undefined ? `Row ${row}` : `Line ${numberAt(row)}`,
          detail: message,
        })),
      ];
      const remark = remarks[parseInt(await choose("Warnings", offers))];
      if (remark) this.editor.goTo(remark.row, remark.columns.start);
      this.editor.focus();
    };
    const warnings = remarks.length + notices.length;
    const sums: Child =
      summed.length > 0 &&
      el(
        "span",
        { class: right === summed.length ? "right" : "wrong", title: scheme },
        `${right} of ${count(summed.length, "checksum")} fit`,
      );
    refill(
      this.totals,
      el("p", {}, count(lines.length, "line"), sums && " · ", sums),
      warnings > 0 && button(count(warnings, "warning"), list, { class: "warning" }),
      button("Undo", () => this.editor.undo(), { icon: "undo", isBare: true }),
      button("Redo", () => this.editor.redo(), { icon: "redo", isBare: true }),
    );
  }
}
