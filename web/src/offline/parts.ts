/** Each needs those before it. */
export const PARTS = ["player", "desk", "reader"] as const;

export type Part = (typeof PARTS)[number];
