import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { expect, ours, test, type Visitor } from "./support";
import { DIST } from "./support/host";

const MOST_BYTES_TO_PLAY = 1_000_000;
const SIZES = { desktop: { width: 1280, height: 800 }, phone: { width: 360, height: 740 } };

async function isKeptOffline({ page }: Visitor): Promise<void> {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

test("playing takes at most 1 MB compressed, and no reader", async ({ context, visit, host }) => {
  // The desk follows by itself after a while, which a slow run must not count.
  await context.addInitScript(() => {
    ServiceWorker.prototype.postMessage = () => undefined;
  });
  const visitor = await visit();
  await visitor.click(/^Nim by Candlelight/);
  await visitor.sees("BY CANDLELIGHT");
  await isKeptOffline(visitor);
  const sizes = [...host.sent].map((file) => gzipSync(readFileSync(join(DIST, file))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(MOST_BYTES_TO_PLAY);
  expect([...host.sent].join()).not.toContain("reader");
});

test("it plays offline after the first visit", async ({ visitor, visit, host }) => {
  await isKeptOffline(visitor);
  host.close();
  const later = await visit();
  await later.click(/^Nim by Candlelight/);
  await later.sees("BY CANDLELIGHT");
});

test("it reads offline once it has the reader", async ({ visitor, visit, host }) => {
  await visitor.click("Help", "Fetch the reader now");
  await expect(visitor.dialog).toContainText("can now be read offline");
  host.close();
  const later = await visit();
  await later.click(/^Try a sample page/);
  await later.sees("BY CANDLELIGHT");
});

async function audit({ page }: Visitor): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual(
    [],
  );
  const excess = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(excess).toBeLessThanOrEqual(0);
}

for (const [size, colorScheme] of [
  ["desktop", "light"],
  ["phone", "dark"],
] as const) {
  test(`every view passes axe, and fits: ${size}, ${colorScheme}`, async ({ visitor }) => {
    await visitor.page.setViewportSize(SIZES[size]);
    await visitor.page.emulateMedia({ colorScheme });
    await visitor.click("Keys", /^Android Nim/);
    await audit(visitor);
    for (const dialog of ["States", "Disks", "Settings", "Share", "Help"]) {
      await visitor.click(dialog);
      await expect(visitor.dialog).toBeVisible();
      await audit(visitor);
      await visitor.click("Close");
    }
    await visitor.drop(await ours("tests/pages/typeset.jpg"));
    await visitor.click("Desk");
    await expect(visitor.card).toContainText("doubt 1 of");
    await audit(visitor);
  });
}
