// Prints the figures of docs/browser.md. $PROGRAMS and $PAGES name more files, parted like a PATH.

import { readFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import type { Browser } from "@playwright/test";
import { PROJECT, test, type Visitor } from "../tests/support";

const RUNS = 5;
const SETTLING_MS = 8000;
const MEASURED_MS = 10_000;

function files(variable: string, own: string): string[] {
  return [join(PROJECT, own), ...(process.env[variable]?.split(delimiter) ?? [])];
}

async function median(measure: () => Promise<number>): Promise<string> {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure());
  return `${times.sort((a, b) => a - b)[RUNS >> 1]?.toFixed()} ms`;
}

/** The page's time when an element first has this text. */
function timeOf({ page }: Visitor, selector: string, text: string): Promise<number> {
  const time = ([selector, text]: [string, string]) =>
    document.querySelector(selector)?.textContent.includes(text) && performance.now();
  return page
    .waitForFunction(time, [selector, text] as [string, string], { polling: 10 })
    .then((handle) => handle.jsonValue() as Promise<number>);
}

/** Of the page's process, and of all the browser's. */
async function processorSeconds(browser: Browser): Promise<[number, number]> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const sum = (processes: typeof processInfo) =>
    processes.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  return [sum(processInfo.filter(({ type }) => type === "renderer")), sum(processInfo)];
}

test("from asking for the site to READY, in a fresh profile", async ({ browser, visit, host }) => {
  const first = async () => {
    await using profile = await browser.newContext();
    return await timeOf(await visit(host.url, profile), "pre", "READY.");
  };
  console.log(await median(first));
});

for (const file of files("PROGRAMS", "programs/android-nim.bas")) {
  test(`playing ${basename(file)} with sound`, async ({ visitor, browser }) => {
    const { page } = visitor;
    await visitor.choose("Choose files", { name: basename(file), content: readFileSync(file) });
    await visitor.button("Put it away").waitFor();
    await page.waitForTimeout(SETTLING_MS);
    await visitor.type(" ");
    await page.waitForTimeout(SETTLING_MS);
    // The player asks for them once a frame.
    await page.evaluate("window.turns = 0; navigator.getGamepads = () => (turns++, []); null");
    const before = await processorSeconds(browser);
    await page.waitForTimeout(MEASURED_MS);
    const [frames, after] = [await page.evaluate<number>("turns"), await processorSeconds(browser)];
    const perSecond = (amount: number) => ((amount * 1000) / MEASURED_MS).toFixed(1);
    const share = (at: 0 | 1) => `${perSecond(100 * (after[at] - before[at]))}%`;
    console.log(`${perSecond(frames)} frames a second; page ${share(0)}, browser ${share(1)}`);
  });
}

for (const file of files("PAGES", "programs/nim-page.jpg")) {
  test(`reading ${basename(file)}, in a fresh profile`, async ({ browser, visit, host }) => {
    const read = async () => {
      await using profile = await browser.newContext({ serviceWorkers: "block" });
      const visitor = await visit(host.url, profile);
      await visitor.choose("Choose files", { name: basename(file), content: readFileSync(file) });
      const start = await timeOf(visitor, "dialog", "Reading");
      const isOver = () => !document.querySelector("dialog") && performance.now();
      const end = await visitor.page.waitForFunction(isOver, null, { polling: 10 });
      return Number(await end.jsonValue()) - start;
    };
    console.log(await median(read));
  });
}
