import { expect, ours, test, type Visitor } from "./support";

const WHEEL = "tests/pages/wheel.jpg";

/** Harbour Lights, with checksums, on the desk. */
async function readHarbour(visitor: Visitor): Promise<void> {
  await visitor.choose("Choose files", await ours(WHEEL));
  await visitor.sees("HARBOUR LIGHTS");
  await visitor.click("Desk");
}

async function listing(visitor: Visitor): Promise<string> {
  return (await visitor.downloaded("Listing")).content.toString();
}

test("the sample page is read as it was printed, and runs", async ({ visitor }) => {
  await visitor.click(/^Try a sample page/);
  await visitor.sees("BY CANDLELIGHT");
  await visitor.click("Desk");
  await expect(visitor.page.getByText("135 of 135 checksums fit")).toBeVisible();
  const { content } = await visitor.downloaded(".prg");
  await visitor.click("Play", /^Nim by Candlelight/);
  expect(content).toEqual((await visitor.downloaded(".prg")).content);
});

test("a line shows its place on the page, and a place its line", async ({ visitor }) => {
  await readHarbour(visitor);
  const [places, current] = [
    visitor.page.locator(".page polygon"),
    visitor.page.locator(".current"),
  ];
  await visitor.line(10).click();
  await expect(places.first()).toHaveClass("current");
  await expect(visitor.card.getByRole("img", { name: "as it was printed" })).toBeVisible();
  await places.last().click();
  await expect(visitor.card).toContainText("Line 210");
  await expect(current).toBeInViewport();
});

test("a checksum turns red and green as one types", async ({ visitor }) => {
  await readHarbour(visitor);
  const sum = visitor.line(40).locator(".checksum");
  await visitor.line(40).click();
  await visitor.page.keyboard.press("End");
  await visitor.page.keyboard.press("Backspace");
  await expect(sum).toHaveClass(/wrong/);
  await visitor.page.keyboard.press("Control+z");
  await expect(sum).toHaveClass(/right/);
  await visitor.page.keyboard.press("Backspace");
  await expect(sum).toHaveClass(/wrong/);
  await visitor.page.keyboard.type("p");
  await expect(sum).toHaveClass(/right/);
});

test("a doubtful line comes first, and one key takes another reading", async ({ visitor }) => {
  await visitor.drop(await ours("tests/pages/typeset.jpg"));
  await visitor.click("Desk");
  await expect(visitor.card).toContainText("doubt 1 of");
  const other = await visitor.card.getByRole("button", { name: /^1/ }).locator("code").innerText();
  expect(await listing(visitor)).not.toContain(other);
  await visitor.card.press("1");
  expect(await listing(visitor)).toContain(other);
  expect((await visitor.downloaded("Errata")).content.toString()).toContain(other);
});

test("a BASIC error jumps to its line, which is corrected and run", async ({ visitor }) => {
  await visitor.paste('10 PRINT "SUM";\n20 PRINT 6*(3+4\n30 END\n');
  await expect(visitor.page.getByText(/The program stopped.*SYNTAX/)).toBeVisible();
  await expect(visitor.card).toContainText("Line 20");
  await expect(visitor.button("1 warning")).toBeVisible();
  // Keys that were meant for the program change nothing.
  await visitor.page.keyboard.type("a1");
  await expect(visitor.button("Mend it")).toBeFocused();
  await visitor.page.keyboard.press("Enter");
  await visitor.page.keyboard.press("End");
  await visitor.page.keyboard.type(")");
  await expect(visitor.button("1 warning")).toBeHidden();
  await visitor.page.keyboard.press("Control+Enter");
  await visitor.sees("SUM 42");
});

test("the editor completes names", async ({ visitor }) => {
  await visitor.click("Type one in");
  await visitor.editor.pressSequentially('10 print"{cl');
  await visitor.page.getByRole("option", { name: "{CLR}" }).click();
  await expect(visitor.editor).toHaveText('10 PRINT"{CLR}');
});

test("several programs give a list, and the pages' order is the user's", async ({ visitor }) => {
  await visitor.drop(await ours(WHEEL), await ours("programs/nim-page.jpg"));
  const programs = visitor.page.getByRole("region", { name: "Programs" }).getByRole("button");
  await expect(programs).toHaveText([/lines 100 to/, /lines 10 to 210/]);
  await visitor.click("Move the page later", "Read them");
  await expect(programs).toHaveText([/lines 10 to 210/, /lines 100 to/]);
  await programs.first().click();
  await visitor.click("Run");
  await visitor.sees("HARBOUR LIGHTS");
});

test("pages that are added come in the order of their names", async ({ visitor }) => {
  await readHarbour(visitor);
  const { content } = await ours(WHEEL);
  await visitor.choose("Add pages", { name: "10.jpg", content }, { name: "9.jpg", content });
  await expect(visitor.button("2: 9.jpg")).toBeVisible();
  await expect(visitor.button("3: 10.jpg")).toBeVisible();
});

test("corrections outlast turning a page and marking a region", async ({ visitor }) => {
  await readHarbour(visitor);
  await visitor.line(10).click();
  await visitor.page.keyboard.press("End");
  await visitor.page.keyboard.type(" mine");
  await visitor.click("Turn the page", "Turn the page", /^Region/);

  // Upside down, the first lines are in the lower half.
  const paper = visitor.page.locator(".page.marking");
  const { width, height } = (await paper.boundingBox()) ?? { width: 0, height: 0 };
  await paper.dragTo(paper, {
    sourcePosition: { x: 2, y: height / 2 },
    targetPosition: { x: width - 2, y: height - 2 },
  });
  await visitor.click("Read them");
  await expect(visitor.page.getByText(/^\d lines/)).toBeVisible();
  await expect(visitor.line(10)).toContainText("MINE");
});

test("reading can be cancelled, and begun again", async ({ visitor, context }) => {
  // Held back, so that there is time to cancel.
  await context.route(/reader_bg/, () => undefined, { times: 1 });
  const isAskedFor = context.waitForEvent("request", (request) => /reader_bg/.test(request.url()));
  await visitor.drop(await ours(WHEEL));
  await isAskedFor;
  await expect(visitor.page.getByRole("progressbar")).toBeVisible();
  await visitor.click("Cancel");
  await visitor.type("print 6*7\n");
  await visitor.sees("42");
  await expect(visitor.alert).toBeHidden();
  await readHarbour(visitor);
});
