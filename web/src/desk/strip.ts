import type { Place, Point } from "../engine";
import { el } from "../ui/dom";
import { minus } from "./geometry";

/** In pixels of the canvas, which is shown smaller. */
const ROW_HEIGHT = 64;
const MOST_WIDTH = 4096;
/** A line that seems to have more is no line. */
const MOST_ROWS = 12;

/** The rows of a line, cut from their pages, levelled and put one under the other. */
export function strip(rows: [Place, HTMLImageElement][]): HTMLCanvasElement {
  const cuts = rows.slice(0, MOST_ROWS).map(([{ outline }, image]) => {
    const inPixels = ([x, y]: Point): Point => [x * image.naturalWidth, y * image.naturalHeight];
    const start = inPixels(outline[0]);
    const [along, down] = [minus(inPixels(outline[1]), start), minus(inPixels(outline[2]), start)];
    return { image, start, along, down, length: Math.hypot(...along), height: Math.hypot(...down) };
  });
  const longest = Math.max(...cuts.map(({ length }) => length));
  const scale = Math.min(
    ROW_HEIGHT / Math.min(...cuts.map(({ height }) => height)),
    MOST_WIDTH / longest,
  );
  const canvas = el("canvas", {
    role: "img",
    "aria-label": "The line as it was printed",
    width: Math.ceil(longest * scale),
    height: Math.ceil(cuts.reduce((sum, { height }) => sum + height * scale, 0)),
  });
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  context.imageSmoothingQuality = "high";
  let top = 0;
  for (const { image, start, along, down, length, height } of cuts) {
    context.save();
    context.beginPath();
    context.rect(0, top, canvas.width, height * scale);
    context.clip();
    const place = new DOMMatrix([length * scale, 0, 0, height * scale, 0, top]);
    context.setTransform(place.multiply(new DOMMatrix([...along, ...down, ...start]).inverse()));
    context.drawImage(image, 0, 0);
    context.restore();
    top += height * scale;
  }
  return canvas;
}
