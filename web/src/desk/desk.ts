import type { Bytes } from "../engine";
import { corrected } from "../engine/text";
import { sort, type Arrival } from "../reading/sorting";
import type { Workshop } from "../reading/workshop";
import { chosenOf, type Work, type Works } from "../store/works";
import { button, choice } from "../ui/button";
import { el, refill, select, type Child } from "../ui/dom";
import { attempt } from "../ui/messages";
import { Signal } from "../ui/signal";
import { count } from "../ui/words";
import { ListingPane } from "./listing";
import { Pages } from "./pages";
import { Pictures } from "./pictures";

/** Where a work is proofread: its pages on one side, and its listing on the other. */
export class Desk {
  /** The user wants it run. */
  readonly run = new Signal<[Work]>();
  readonly element: HTMLElement;
  work?: Work;

  private readonly pages: Pages;
  private readonly listing: ListingPane;
  private readonly bar = el("div", { class: "bar" });
  private readonly notes = el("div", { class: "notes" });
  /** In the listing's place, until a program has been chosen. */
  private readonly contents = el("section", { class: "contents", "aria-label": "Programs" });
  /** What stopped the last run. */
  private error?: string;

  constructor(
    private readonly works: Works,
    private readonly workshop: Workshop,
  ) {
    const pictures = new Pictures(works);
    this.pages = new Pages(pictures, async (files) => this.addPages(await sort(files)));
    this.listing = new ListingPane(pictures);
    const sides = el(
      "div",
      { class: "sides" },
      this.pages.element,
      this.listing.element,
      this.contents,
    );
    this.element = el(
      "div",
      { class: "desk", "data-side": "listing" },
      this.bar,
      this.notes,
      sides,
    );

    this.listing.shown.listen((...lines) => this.pages.showLines(...lines));
    this.pages.viewer.picked.listen((origin) =>
      this.listing.goToLine((line) => line.origin === origin),
    );
    this.listing.edited.listen(() => {
      if (this.work) works.save(this.work);
    });
    this.pages.changed.listen(() => {
      if (this.work) works.save(Object.assign(this.work, { isSurveyed: false }));
      this.paint();
    });
    works.shelf.replaced.listen((id) => {
      const theirs = works.shelf.get(id);
      if (theirs && id === this.work?.id) this.show(theirs);
    });
    this.element.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey) && this.work) this.run.send(this.work);
    });
  }

  show(work: Work): void {
    if (work !== this.work) this.element.dataset.side = "listing";
    [this.work, this.error] = [work, undefined];
    this.pages.show(work);
    this.listing.show(work);
    this.paint();
  }

  focus(): void {
    if (this.listing.element.hidden) this.contents.querySelector("button")?.focus();
    else this.listing.focus();
  }

  showError(message: string, number: number): void {
    this.error = message;
    this.element.dataset.side = "listing";
    this.paint();
    this.listing.goToLine((line) => line.number === number);
    // Not the listing itself, since the keys that were meant for the game may still be coming.
    this.notes.querySelector("button")?.focus();
  }

  /** It can be undone. */
  applyErrata(name: string, errata: Bytes): void {
    const draft = chosenOf(this.work)?.draft;
    if (!draft) throw new Error(`${name} corrects a listing; open that first.`);
    this.listing.editor.replaceAll(corrected(draft, name, errata));
  }

  addPages(pages: Arrival[]): Promise<void> {
    return this.reading((work) => this.workshop.addPictures(work, pages));
  }

  private async reading(task = (work: Work) => this.workshop.read(work)): Promise<void> {
    const { work } = this;
    if (!work) return;
    try {
      await task(work);
    } finally {
      this.show(work);
    }
    this.focus();
  }

  private choose(work: Work, index: number): Promise<void> {
    work.chosen = index;
    this.works.save(work);
    return this.reading();
  }

  private paint(): void {
    const { work } = this;
    if (!work) return;
    const hasDraft = !!chosenOf(work)?.draft;
    const side = (label: string, name: string) => {
      const control = button(label, () => {
        this.element.dataset.side = name;
        this.paint();
      });
      control.ariaPressed = String(this.element.dataset.side === name);
      return control;
    };
    refill(
      this.bar,
      this.titleField(work),
      hasDraft && work.programs.length > 1 && this.programField(work),
      work.sheets.length > 0 &&
        el("div", { class: "joined narrow" }, side("Listing", "listing"), side("Page", "pages")),
      button("Run", () => this.run.send(work), {
        icon: "play",
        class: "primary",
        disabled: !hasDraft,
      }),
    );
    refill(this.notes, ...this.notesOn(work));
    this.contents.hidden = hasDraft;
    refill(this.contents, ...(hasDraft ? [] : this.listOf(work)));
  }

  private titleField(work: Work): HTMLElement {
    const field = el("input", {
      type: "text",
      class: "title",
      value: work.title,
      maxlength: 80,
      "aria-label": "Title",
    });
    field.addEventListener("input", () => {
      if (field.value.trim()) this.works.save(Object.assign(work, { title: field.value.trim() }));
    });
    return field;
  }

  private programField(work: Work): HTMLElement {
    const options = work.programs.map(({ name }, index) => ({
      id: String(index),
      name: `${index + 1}. ${name}`,
    }));
    const field = select(options, String(work.chosen), (id) =>
      attempt(() => this.choose(work, Number(id))),
    );
    field.ariaLabel = "Program";
    return field;
  }

  private notesOn(work: Work): Child[] {
    const note = (kind: string, text: string, action?: HTMLElement) =>
      el("div", { class: `note ${kind}`, role: "status" }, el("p", {}, text), action);
    const program = chosenOf(work);
    const guess = () =>
      this.reading((work) =>
        this.workshop.read(Object.assign(work, { guess: true, isSurveyed: false })),
      );
    const dismiss = () => {
      this.works.save(Object.assign(work, { troubles: [] }));
      this.paint();
    };
    return [
      this.error &&
        note(
          "wrong",
          `The program stopped: ${this.error}`,
          button("Mend it", () => this.listing.focus()),
        ),
      !work.isSurveyed &&
        note(
          "",
          "The pages have not been read as they are now. Your corrections will stay.",
          button("Read them", () => this.reading(), { class: "primary" }),
        ),
      program?.isGone &&
        note("", "The pages no longer have this program. It is kept for your corrections."),
      work.kind === "text" &&
        !work.guess &&
        this.listing.couldBeGuessed &&
        note(
          "",
          "This text has no checksums, and seems damaged.",
          button("Guess what was printed", guess),
        ),
      program?.draft &&
        work.troubles.length > 0 &&
        note(
          "",
          work.troubles.join("\n"),
          button("Dismiss", dismiss, { icon: "close", isBare: true }),
        ),
    ];
  }

  private listOf(work: Work): Child[] {
    const { programs, troubles } = work;
    const rows = programs.map(({ name, extent }, index) =>
      el(
        "li",
        {},
        choice(name, extent, () => this.choose(work, index)),
      ),
    );
    const isEmpty = work.isSurveyed && programs.length === 0;
    return [
      el(
        "h2",
        {},
        programs.length > 0
          ? count(programs.length, "program")
          : isEmpty
            ? "No listing was found"
            : "Not read yet",
      ),
      el("ul", { class: "list" }, ...rows),
      ...troubles.map((trouble) => el("p", { class: "quiet" }, trouble)),
      isEmpty &&
        el(
          "p",
          {},
          "If the page has one, turn it upright or mark the listing as a region, and read it again. A photo should be sharp, and taken from close by.",
        ),
    ];
  }
}
