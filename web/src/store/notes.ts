// Small things in Web Storage, none of which is the user's work. Losing one is not worth a word.

type Area = "localStorage" | "sessionStorage";

export function readNote(area: Area, name: string): unknown {
  try {
    return JSON.parse(window[area].getItem(`breadbin ${name}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeNote(area: Area, name: string, value: unknown): void {
  try {
    window[area].removeItem(`breadbin ${name}`);
    window[area].setItem(`breadbin ${name}`, JSON.stringify(value));
  } catch {
    // Storage that is blocked or full is reported by the database.
  }
}
