import { chosenOf, type Sheet, type Work } from "../store/works";
import { button } from "../ui/button";
import { confirm } from "../ui/dialog";
import { el, refill } from "../ui/dom";
import { IS_TOUCHED } from "../ui/device";
import { pickFiles } from "../ui/files";
import type { Icon } from "../ui/icons";
import { Signal } from "../ui/signal";
import { QUARTERS, uprightTurn } from "./geometry";
import { isOn, sheetOf, type Pictures } from "./pictures";
import { nameOf, Rail } from "./rail";
import { Viewer, type Printed } from "./viewer";

const ZOOM_STEP = 1.4;
const MARKING =
  "Drag across the part to read. Or move the frame with the arrows, size it with Shift, and press Enter.";

/** The desk's side for the pages: looking at them, and saying how they are to be read. */
export class Pages {
  readonly viewer = new Viewer();
  /** They are to be read again. */
  readonly changed = new Signal();
  readonly element: HTMLElement;

  private readonly tools = el("div", { class: "tools", role: "group", "aria-label": "Page tools" });
  private readonly caption = el("p", { class: "caption", role: "status" });
  private readonly rail: Rail;
  private work?: Work;
  private sheet?: Sheet;
  private current?: number;

  constructor(
    private readonly pictures: Pictures,
    private readonly add: (files: File[]) => Promise<void>,
  ) {
    this.rail = new Rail(pictures, (sheet) => this.turnTo(sheet));
    const parts = [this.tools, this.viewer.element, this.caption, this.rail.element];
    this.element = el("section", { class: "pages", "aria-label": "The printed pages" }, ...parts);
  }

  show(work: Work): void {
    [this.work, this.current] = [work, undefined];
    const sheet = work.sheets.find((other) => other === this.sheet) ?? work.sheets[0];
    this.element.hidden = !sheet;
    if (sheet) void this.turnTo(sheet);
  }

  /** Turns to the page of the current line, if that is another line. */
  showLines(lines: Printed[], current: number | undefined): void {
    const place =
      current === this.current
        ? undefined
        : lines.find(({ origin }) => origin === current)?.places[0];
    const sheet = place && this.work && sheetOf(this.work, place);
    this.current = current;
    this.viewer.showLines(lines, current);
    if (sheet && sheet !== this.sheet) void this.turnTo(sheet);
  }

  private async turnTo(sheet: Sheet): Promise<void> {
    this.sheet = sheet;
    this.paint();
    const image = await this.pictures.of(sheet);
    if (sheet !== this.sheet) return;
    this.viewer.show(sheet, image, this.turnOf(sheet));
    if (!image) this.caption.append(" cannot be shown");
  }

  /** The reader finds out by itself which way up a page is. */
  private turnOf(sheet: Sheet): number {
    const place = chosenOf(this.work)
      ?.places?.flat()
      .find((place) => isOn(place, sheet));
    return sheet.isTurned || !place ? sheet.quarters : uprightTurn(place);
  }

  private paint(): void {
    const { work, sheet, viewer } = this;
    if (!work || !sheet) return;
    const index = work.sheets.indexOf(sheet);
    const tool = (label: string, icon: Icon, action: () => unknown, disabled = false) =>
      button(label, action, { icon, isBare: true, disabled });
    const change = (action: () => unknown) => async () => {
      action();
      this.changed.send();
      await this.turnTo(sheet);
    };
    const move = (by: number) =>
      change(() => work.sheets.splice(index + by, 0, ...work.sheets.splice(index, 1)));
    const turn = change(() =>
      Object.assign(sheet, { quarters: (this.turnOf(sheet) + 1) % QUARTERS, isTurned: true }),
    );
    const mark = button("Region", () => this.mark(sheet), {
      icon: "region",
      name: "Region: mark a part to read",
    });
    mark.ariaPressed = String(viewer.isMarking);
    refill(
      this.tools,
      button("Add", async () => this.add(await pickFiles()), { icon: "plus", name: "Add pages" }),
      IS_TOUCHED &&
        tool("Photograph a page", "camera", async () => this.add(await pickFiles("camera"))),
      mark,
      sheet.regions.length > 0 &&
        button(
          "Whole page",
          change(() => (sheet.regions = [])),
        ),
      tool("Turn the page", "turn", turn),
      work.sheets.length > 1 && tool("Move the page earlier", "left", move(-1), index === 0),
      work.sheets.length > 1 &&
        tool("Move the page later", "right", move(1), index === work.sheets.length - 1),
      work.sheets.length > 1 && tool("Remove the page", "remove", () => this.remove(work, sheet)),
      el("span", { class: "gap" }),
      tool("Zoom out", "zoomOut", () => viewer.zoomBy(1 / ZOOM_STEP)),
      tool("Zoom in", "zoomIn", () => viewer.zoomBy(ZOOM_STEP)),
    );
    this.caption.textContent = viewer.isMarking ? MARKING : nameOf(sheet, work.sheets);
    this.rail.show(work.sheets, sheet);
  }

  private async mark(sheet: Sheet): Promise<void> {
    if (this.viewer.isMarking) {
      this.viewer.stopMarking();
      return;
    }
    const marked = this.viewer.mark();
    this.paint();
    const region = await marked;
    if (region) {
      sheet.regions.push(region);
      this.changed.send();
    }
    await this.turnTo(this.sheet ?? sheet);
  }

  private async remove(work: Work, sheet: Sheet): Promise<void> {
    await confirm(
      "Remove this page?",
      `${nameOf(sheet, work.sheets)} will no longer be read. Your corrections stay.`,
      "Remove it",
    );
    const index = work.sheets.indexOf(sheet);
    work.sheets.splice(index, 1);
    this.sheet = work.sheets[index] ?? work.sheets.at(-1);
    this.changed.send();
    this.show(work);
  }
}
