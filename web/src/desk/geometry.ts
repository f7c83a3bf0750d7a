// Places on a page, as shares of its width and height.

import type { Place, Point, Region } from "../engine";

export const QUARTERS = 4;

/** Where it is once the page has been turned clockwise. A negative number turns it back. */
export function turned([x, y]: Point, quarters: number): Point {
  return quarters % QUARTERS === 0
    ? [x, y]
    : turned([1 - y, x], (quarters + QUARTERS - 1) % QUARTERS);
}

export function regionOf(a: Point, b: Point): Region {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[0], b[0]), Math.max(a[1], b[1])];
}

export function turnedRegion([left, top, right, bottom]: Region, quarters: number): Region {
  return regionOf(turned([left, top], quarters), turned([right, bottom], quarters));
}

export function minus(a: Point, b: Point): Point {
  return [a[0] - b[0], a[1] - b[1]];
}

/** All four, clockwise. */
export function cornersOf({ outline: [start, end, below] }: Place): Point[] {
  return [start, end, minus(end, minus(start, below)), below];
}

/** The turn after which this row reads from left to right. */
export function uprightTurn({ outline: [start, end] }: Place): number {
  const [across, down] = minus(end, start);
  return (QUARTERS - Math.round(Math.atan2(down, across) / (Math.PI / 2))) % QUARTERS;
}
