import type { Sheet } from "../store/works";
import { button } from "../ui/button";
import { el, refill } from "../ui/dom";
import type { Pictures } from "./pictures";

const THUMBNAIL_HEIGHT = 128;

export function nameOf(sheet: Sheet, all: Sheet[]): string {
  const isOneOfMany = all.some((other) => other !== sheet && other.file === sheet.file);
  return isOneOfMany || sheet.page > 1 ? `${sheet.file}, page ${sheet.page}` : sheet.file;
}

/** The pages in their order, small. Each is drawn when it comes into view. */
export class Rail {
  readonly element = el("div", { class: "rail", role: "group", "aria-label": "Pages" });
  private readonly canvases = new WeakMap<Sheet, HTMLCanvasElement>();
  private drawing = Promise.resolve();

  constructor(
    private readonly pictures: Pictures,
    private readonly choose: (sheet: Sheet) => unknown,
  ) {
    this.element.addEventListener("keydown", ({ key, target }) => {
      if (!(target instanceof HTMLElement)) return;
      const neighbour = { ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling }[key];
      if (neighbour instanceof HTMLElement) neighbour.click();
    });
  }

  show(sheets: Sheet[], current: Sheet): void {
    const controls = sheets.map((sheet, index) => {
      const number = String(index + 1);
      const name = `${number}: ${nameOf(sheet, sheets)}`;
      const control = button(
        [this.canvasOf(sheet), el("b", {}, number)],
        () => this.choose(sheet),
        { name },
      );
      control.ariaPressed = String(sheet === current);
      // The arrow keys lead to the others.
      control.tabIndex = sheet === current ? 0 : -1;
      return control;
    });
    refill(this.element, ...controls);
    this.element.hidden = sheets.length < 2;
    controls[sheets.indexOf(current)]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  private canvasOf(sheet: Sheet): HTMLCanvasElement {
    const known = this.canvases.get(sheet);
    if (known) return known;
    const canvas = el("canvas", { width: 1, height: 1 });
    if (sheet.view) this.canvases.set(sheet, canvas);
    const draw = async () => {
      const small = await this.pictures.thumbnail(sheet, THUMBNAIL_HEIGHT);
      if (!small) return;
      [canvas.width, canvas.height] = [small.width, small.height];
      canvas.getContext("2d")?.drawImage(small, 0, 0);
    };
    const watcher = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      this.drawing = this.drawing.then(draw);
    });
    watcher.observe(canvas);
    return canvas;
  }
}
