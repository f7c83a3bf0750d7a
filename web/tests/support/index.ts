import { test as base, expect, type BrowserContext } from "@playwright/test";
import { Host } from "./host";
import { Visitor } from "./visitor";

export { expect } from "@playwright/test";
export * from "./visitor";

interface Fixtures {
  host: Host;
  /** Opens a tab, in this test's profile unless another is given. */
  visit: (url?: string, profile?: BrowserContext) => Promise<Visitor>;
  /** Has come for the first time, and sees the prompt. */
  visitor: Visitor;
}

/** Any test fails if a page throws, breaks its policy, opens an alert box or asks another host. */
export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
  async host({}, use) {
    const host = new Host();
    await host.open();
    await use(host);
    host.close();
  },

  async visit({ context, host }, use) {
    const faults: string[] = [];
    await use(async (url = host.url, profile = context) => {
      const page = await profile.newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) faults.push(message.text());
      });
      page.on("dialog", (box) => {
        if (box.type() !== "beforeunload") faults.push(box.message());
        void box.accept();
      });
      page.on("request", (request) => {
        if (new URL(request.url()).origin !== new URL(host.url).origin) faults.push(request.url());
      });
      await page.goto(url);
      return new Visitor(page);
    });
    expect(faults).toEqual([]);
  },

  async visitor({ visit }, use) {
    const visitor = await visit();
    await visitor.sees("READY.");
    await use(visitor);
  },
});
