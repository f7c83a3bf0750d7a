// The games of COMPUTE!'s Nim, which `tests/cases.rs` holds the native build to.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, PROJECT, test } from "./support";

interface Game {
  name: string;
  machine?: string;
  listing: string;
  errata: string;
  keys: string;
  printed: string;
}

const SHARED = join(PROJECT, "../shared");
const RETURN = 13;

function gamesIn(name: string, ending: string): Game[] {
  const folder = join(SHARED, name);
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return files
    .filter((file) => file.endsWith(ending))
    .flatMap((file) => readFileSync(join(folder, file), "utf8").trim().split("\n"))
    .map((line) => JSON.parse(line) as Game)
    .map((game) => ({ ...game, listing: join(folder, game.listing) }));
}

function spelled(code: number): string {
  const sign = String.fromCharCode(code);
  if (code === RETURN) return "\n";
  return /[ -_]/.test(sign) ? sign : `{$${code.toString(16).toUpperCase().padStart(2, "0")}}`;
}

const games = [...gamesIn("nim", "games.jsonl"), ...gamesIn("machines", "-nim.jsonl")];

for (const { name, machine = "c64", listing, errata, keys, printed } of games) {
  test(`${name} prints the same bytes on the ${machine}`, async ({ visitor }) => {
    await visitor.drop(
      { name: "nim.bas", content: readFileSync(listing) },
      { name: "seed.errata", content: errata },
    );
    await visitor.sees("SHOULD I PLAY");
    await visitor.page.getByRole("combobox", { name: "Machine" }).selectOption(machine);
    await visitor.sees("SHOULD I PLAY");
    await visitor.click("Warp");
    await visitor.paste(keys);
    await visitor.sees("READY.");
    const { content } = await visitor.downloaded("What it printed");
    expect(Array.from(content, spelled).join("")).toBe(printed);
  });
}
