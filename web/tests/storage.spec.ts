import { expect, ours, test, type Visitor } from "./support";

const PROGRAM = { name: "sum.bas", content: '10 PRINT "SUM";6*7\n20 END\n' };

async function append(visitor: Visitor, line: number, text: string): Promise<void> {
  await visitor.line(line).click();
  await visitor.page.keyboard.press("End");
  await visitor.page.keyboard.type(text);
}

test("a reload keeps the page, the correction and the desk", async ({ visitor, visit }) => {
  await visitor.drop(await ours("tests/pages/wheel.jpg"));
  await visitor.sees("HARBOUR LIGHTS");
  await visitor.click("Desk");
  await append(visitor, 10, " mine");
  await visitor.waitForStorage();
  const other = await visit();
  await other.click("Proofread wheel");
  await expect(other.line(10)).toContainText("MINE");

  await visitor.page.reload();
  await expect(visitor.line(10)).toContainText("MINE");
  await expect(visitor.card.getByRole("img", { name: "as it was printed" })).toBeVisible();
});

test("a reload goes on with the running machine", async ({ visitor }) => {
  await visitor.type("a=6*7:print a+1\n");
  await visitor.sees("43");
  await visitor.page.reload();
  await visitor.sees("43");
  await visitor.type("print a+2\n");
  await visitor.sees("44");
});

test("saved files and states are there on the next visit", async ({ visitor, visit }) => {
  await visitor.drop(PROGRAM);
  await visitor.sees("SUM 42");
  await visitor.type('save"mine",8\na=99:print a+1\n');
  await visitor.sees("100");
  await visitor.click("States", "Save a state", "Close");
  await visitor.waitForStorage();
  await visitor.page.close();

  const later = await visit();
  await later.sees("READY.");
  await later.type('load"mine",8\nrun\n');
  await later.sees("SUM 42");
  await later.click(/^sum /);
  await expect(later.button("Put it away")).toBeVisible();
  await later.click("States", /Go on from here/);
  await later.type("print a+2\n");
  await later.sees("101");
});

test("two tabs see each other's files and corrections", async ({ visitor, visit }) => {
  const other = await visit();
  await other.sees("READY.");
  await visitor.type('1 rem\nsave"one",8\nprint 6*7\n');
  await visitor.sees("42");
  await visitor.waitForStorage();
  await other.type('1 rem\nsave"two",8\nload"$",8\nlist\n');
  await other.sees(/"ONE" +PRG\s+1 +"TWO" +PRG/);

  await visitor.drop(PROGRAM);
  await visitor.click("Proofread sum");
  await other.click("Proofread sum");
  await append(visitor, 10, "+1");
  await expect(other.line(10)).toContainText("+1");
  await append(other, 20, ":rem");
  await expect(visitor.editor).toContainText(/\+1.*:REM/);
});

test("a tab that has missed a change keeps its own as a copy", async ({ context, visit }) => {
  await context.addInitScript(() => (BroadcastChannel.prototype.postMessage = () => undefined));
  const first = await visit();
  await first.sees("READY.");
  await first.drop(PROGRAM);
  await first.click("Proofread sum");
  await first.waitForStorage();
  const second = await visit();
  await second.click("Proofread sum");
  await append(first, 10, "+1");
  await first.waitForStorage();
  await append(second, 10, "+2");
  await expect(second.page.getByText("Another tab has changed this too").first()).toBeAttached();
  await second.click("Play", /^sum \(copy\) /);
  await second.sees("SUM 44");
  await second.click(/^sum (?!\(copy)/);
  await second.sees("SUM 43");
});

const FAILURES = {
  "does not let the page store": () => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("", "SecurityError");
        },
      });
    }
  },
  "storage is full": () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
};

for (const [message, fail] of Object.entries(FAILURES)) {
  test(`"${message}" is said, and work goes on`, async ({ context, visit }) => {
    await context.addInitScript(fail);
    const visitor = await visit();
    await visitor.sees("READY.");
    await visitor.drop(PROGRAM);
    await visitor.sees("SUM 42");
    await expect(visitor.alert).toContainText(message);
    await visitor.click("Desk");
    await append(visitor, 10, "+1");
    await visitor.click("Run");
    await visitor.sees("SUM 43");
  });
}
