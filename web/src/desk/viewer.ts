import type { Place, Point, Region } from "../engine";
import type { Sheet } from "../store/works";
import { el, replace, svg } from "../ui/dom";
import { Signal } from "../ui/signal";
import { cornersOf, minus, turned, turnedRegion } from "./geometry";
import { markRegion } from "./marker";
import { isOn } from "./pictures";

const MOST_ZOOM = 8;
/** Unless the user zooms, the longest row gets this share of the width, within `MOST_FITTING`. */
const ROW_SHARE = 0.86;
const MOST_FITTING = 4;
const DEGREES_IN_A_QUARTER = 90;

/** A line of the listing, where it was printed. */
export interface Printed {
  /** Which of the draft's readings. */
  origin: number;
  places: Place[];
  isInDoubt: boolean;
}

/** One page, with its lines and its regions drawn on it. */
export class Viewer {
  private readonly paper = svg("svg", { "aria-hidden": "true" });
  private readonly ink = svg("svg", {
    viewBox: "0 0 1 1",
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  private readonly page = el("div", { class: "page", tabindex: -1 }, this.paper, this.ink);
  readonly element = el(
    "div",
    { class: "viewer", tabindex: 0, role: "group", "aria-label": "The page" },
    this.page,
  );
  readonly picked = new Signal<[origin: number]>();

  private sheet?: Sheet;
  private quarters = 0;
  private lines: Printed[] = [];
  private current?: number;
  /** If the user has set it. */
  private zoom?: number;
  private marking?: AbortController;
  private marked?: Region;

  constructor() {
    this.ink.addEventListener("click", ({ target }) => {
      const origin = target instanceof SVGElement ? target.dataset.origin : undefined;
      if (origin) this.picked.send(Number(origin));
    });
    new ResizeObserver(() => this.reveal()).observe(this.element);
  }

  get isMarking(): boolean {
    return this.marking?.signal.aborted === false;
  }

  show(sheet: Sheet, image: HTMLImageElement | undefined, quarters: number): void {
    this.stopMarking();
    if (sheet !== this.sheet) this.element.scrollTo(0, 0);
    [this.sheet, this.quarters] = [sheet, quarters];
    this.page.hidden = !image;
    if (!image) return;
    const [width, height] = [image.naturalWidth, image.naturalHeight];
    const [across, down] = quarters % 2 ? [height, width] : [width, height];
    const transform = `rotate(${quarters * DEGREES_IN_A_QUARTER})`;
    this.paper.setAttribute("viewBox", [-across / 2, -down / 2, across, down].join(" "));
    replace(
      this.paper,
      svg("image", { href: image.src, x: -width / 2, y: -height / 2, width, height, transform }),
    );
    this.draw();
    this.reveal();
  }

  showLines(lines: Printed[], current: number | undefined): void {
    const hasMoved = current !== this.current;
    [this.lines, this.current] = [lines, current];
    this.draw();
    if (hasMoved) this.reveal();
  }

  zoomBy(factor: number): void {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element;
    const before = this.page.clientWidth;
    this.zoom = Math.min(Math.max((before / clientWidth) * factor, 1 / 2), MOST_ZOOM);
    this.draw();
    const grown = (start: number, size: number) =>
      ((start + size / 2) * this.page.clientWidth) / before - size / 2;
    this.element.scrollTo(grown(scrollLeft, clientWidth), grown(scrollTop, clientHeight));
  }

  /** Gives it as shares of the page as its file has it. */
  async mark(): Promise<Region | undefined> {
    const show = (region?: Region) => {
      this.marked = region;
      this.draw();
    };
    this.marking = new AbortController();
    const region = await markRegion(this.page, show, this.marking);
    show(undefined);
    return region && turnedRegion(region, -this.quarters);
  }

  stopMarking(): void {
    this.marking?.abort();
  }

  private placesOf(line: Printed): Place[] {
    return line.places.filter((place) => this.sheet && isOn(place, this.sheet));
  }

  private corners(place: Place): Point[] {
    return cornersOf(place).map((point) => turned(point, this.quarters));
  }

  private draw(): void {
    const outlines = (line: Printed) =>
      this.placesOf(line).map((place) =>
        svg("polygon", {
          points: this.corners(place).join(" "),
          class: line.origin === this.current ? "current" : line.isInDoubt && "doubt",
          "data-origin": line.origin,
        }),
      );
    const frame = ([x, y, right, bottom]: Region) =>
      svg("rect", { x, y, width: right - x, height: bottom - y });
    const regions = (this.sheet?.regions ?? []).map((region) =>
      turnedRegion(region, this.quarters),
    );
    replace(
      this.ink,
      ...this.lines.flatMap(outlines),
      ...regions.map(frame),
      this.marked && frame(this.marked),
    );
    this.page.classList.toggle("marking", this.isMarking);
    this.page.style.width = `${String(100 * (this.isMarking ? this.wholeZoom() : (this.zoom ?? this.fittingZoom())))}%`;
  }

  /** A finger that marks cannot scroll. */
  private wholeZoom(): number {
    const { width, height } = this.paper.viewBox.baseVal;
    return Math.min(1, ((this.element.clientHeight / height) * width) / this.element.clientWidth);
  }

  private fittingZoom(): number {
    const length = ({ outline: [start, end] }: Place) => Math.hypot(...minus(end, start));
    const lengths = this.lines.flatMap((line) => this.placesOf(line)).map(length);
    return lengths.length === 0
      ? 1
      : Math.min(Math.max(ROW_SHARE / Math.max(...lengths), 1), MOST_FITTING);
  }

  /** Scrolls only if the current line is not wholly in view. */
  private reveal(): void {
    const rows = [...this.ink.querySelectorAll(".current")].map((row) =>
      row.getBoundingClientRect(),
    );
    const [first, view] = [rows[0], this.element.getBoundingClientRect()];
    if (!first) return;
    const isAside = rows.some(({ left, right }) => left < view.left || right > view.right);
    const isAboveOrBelow = rows.some(({ top, bottom }) => top < view.top || bottom > view.bottom);
    this.element.scrollBy(
      isAside ? first.left - view.left - (view.width * (1 - ROW_SHARE)) / 2 : 0,
      isAboveOrBelow ? first.top - view.top - view.height / 3 : 0,
    );
  }
}
