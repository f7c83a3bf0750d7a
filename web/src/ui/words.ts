const LONGEST_NAME = 80;

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function when(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}

/** Someone else's name for something, with nothing left that could disguise the text round it. */
export function plain(name: string): string {
  const signs = Array.from(name.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ""));
  // The end of a file's name says what it is.
  const half = LONGEST_NAME / 2;
  if (signs.length > LONGEST_NAME) signs.splice(half, signs.length - 2 * half, "…");
  return signs.join("");
}

export function stem(name: string): string {
  return name.replace(/(?<=.)\.\w{1,8}$/, "");
}

/** `name`, or `name (2)` and so on before its extension. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  const [start, extension] = [stem(name), name.slice(stem(name).length)];
  let free = name;
  for (let copy = 2; isTaken(free); copy++) free = `${start} (${copy})${extension}`;
  return free;
}

/** `page 2` comes before `page 10`. */
export const inNaturalOrder = new Intl.Collator("en", { numeric: true }).compare;
