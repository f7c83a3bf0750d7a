// Knowing a program again when its pages have changed, so that its corrections stay with it.

import type { Contents, Draft, Heading } from "../engine";
import { chosenOf, type Program, type Work } from "../store/works";

/** The index of the one that has most of its lines. */
export function likest(program: Heading, among: Heading[]): number | undefined {
  const marks = new Set(program.marks);
  const shared = among.map((other) => other.marks.filter((mark) => marks.has(mark)).length);
  const most = Math.max(0, ...shared);
  return most > 0 ? shared.indexOf(most) : undefined;
}

function isCorrected(draft: Draft | undefined): draft is Draft {
  return !!draft && (draft.text !== draft.original || draft.readings.some(({ isKept }) => isKept));
}

/** Gives a work the programs that its pages have now. */
export function adopt(work: Work, contents: Contents): void {
  const programs: Program[] = contents.programs.map((heading) => ({ ...heading }));
  const before = chosenOf(work);
  let chosen = (before && likest(before, programs)) ?? contents.main;
  for (const old of work.programs) {
    const draft = old.draft ?? old.earlier;
    if (!isCorrected(draft)) continue;
    const heir = programs[likest(old, contents.programs) ?? -1];
    if (heir && !heir.earlier) {
      heir.earlier = draft;
    } else {
      programs.push({ ...old, draft, earlier: undefined, isGone: true });
      if (old === before) chosen ??= programs.length - 1;
    }
  }
  Object.assign(work, { programs, chosen, troubles: contents.troubles, isSurveyed: true });
}
