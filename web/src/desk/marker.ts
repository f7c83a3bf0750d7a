import type { Point, Region } from "../engine";
import { regionOf } from "./geometry";

/** As shares of the page. */
const STEP = 0.02;
const SMALLEST = 0.01;
const AT_FIRST: Region = [0.2, 0.2, 0.8, 0.8];
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-STEP, 0],
  ArrowRight: [STEP, 0],
  ArrowUp: [0, -STEP],
  ArrowDown: [0, STEP],
};

function within(share: number, least = 0, most = 1): number {
  return Math.min(Math.max(share, least), most);
}

/**
 * Lets the user mark a region of `page`, with a pointer or with keys, and shows it as it changes.
 * Gives nothing if they give up.
 */
export function markRegion(
  page: HTMLElement,
  show: (region: Region) => void,
  stop: AbortController,
): Promise<Region | undefined> {
  let region = AT_FIRST;
  let anchor: Point | undefined;
  const { signal } = stop;
  const pointOf = ({ clientX, clientY }: PointerEvent): Point => {
    const { x, y, width, height } = page.getBoundingClientRect();
    return [within((clientX - x) / width), within((clientY - y) / height)];
  };
  const nudge = ([x, y]: Point, isResized: boolean) => {
    const [left, top, right, bottom] = region;
    if (isResized) {
      region = [left, top, within(right + x, left + STEP), within(bottom + y, top + STEP)];
    } else {
      const [across, down] = [within(x, -left, 1 - right), within(y, -top, 1 - bottom)];
      region = [left + across, top + down, right + across, bottom + down];
    }
    show(region);
  };
  show(region);
  page.focus({ preventScroll: true });

  return new Promise((resolve) => {
    const finish = () => {
      resolve(region);
      stop.abort();
    };
    signal.addEventListener("abort", () => resolve(undefined));
    page.addEventListener(
      "pointerdown",
      (event) => {
        page.setPointerCapture(event.pointerId);
        anchor = pointOf(event);
      },
      { signal },
    );
    page.addEventListener(
      "pointermove",
      (event) => {
        if (anchor) show(regionOf(anchor, pointOf(event)));
      },
      { signal },
    );
    page.addEventListener(
      "pointerup",
      (event) => {
        const drawn = regionOf(anchor ?? pointOf(event), pointOf(event));
        anchor = undefined;
        if (Math.min(drawn[2] - drawn[0], drawn[3] - drawn[1]) < SMALLEST) {
          show(region);
          return;
        }
        region = drawn;
        finish();
      },
      { signal },
    );
    page.addEventListener(
      "keydown",
      (event) => {
        const arrow = ARROWS[event.key];
        if (arrow) nudge(arrow, event.shiftKey);
        else if (event.key === "Enter") finish();
        else if (event.key === "Escape") stop.abort();
        else return;
        event.preventDefault();
      },
      { signal },
    );
  });
}
