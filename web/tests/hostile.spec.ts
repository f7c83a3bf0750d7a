import { expect, ours, test, type Upload, type Visitor } from "./support";

const MARKUP = "<img src=x onerror=alert(1)><u>&amp;";

async function expectOnlyText({ page }: Visitor): Promise<void> {
  await expect(page.locator("u, img[onerror], [onload]")).toHaveCount(0);
}

test("markup in a name, a listing and a link stays text", async ({ visitor, visit, host }) => {
  const name = `${MARKUP}" onload="alert(2)`;
  const line = `10 PRINT "${MARKUP.toUpperCase()}"`;
  await visitor.drop({ name: `${name}.bas`, content: `${line}\n20 END:PRINT "{${MARKUP}}"\n` });
  await visitor.click("Desk");
  await expect(visitor.line(10)).toHaveText(line);
  await expect(visitor.page.getByRole("textbox", { name: "Title" })).toHaveValue(name);
  await visitor.click(/warning/);
  await expectOnlyText(visitor);
  await visitor.click("Close");
  await visitor.editor.fill(line);
  await visitor.click("Run");
  await visitor.sees(MARKUP.toUpperCase());

  await visitor.click("Share");
  await expectOnlyText(visitor);
  await visitor.click("Close");
  expect((await visitor.downloaded(".prg")).name).not.toMatch(/[<>"/\\]/);

  const friend = await visit(await visitor.shared("Link"));
  await expect(friend.page.getByRole("heading", { name })).toBeVisible();
  await expectOnlyText(friend);

  host.pages.set("/blog.html", await visitor.shared("HTML to embed"));
  const reader = await visit(new URL("/blog.html", host.url).href);
  await expect(reader.page.locator("iframe")).toHaveAttribute("title", name);
  await expectOnlyText(reader);
});

test("markup in a link's other fields is only quoted", async ({ visitor, visit }) => {
  await visitor.click(/^Android Nim/);
  const link = await visitor.shared("Link");
  const friend = await visit(link.replace("c64", encodeURIComponent(MARKUP)));
  await expect(friend.alert).toContainText(MARKUP);
  await expectOnlyText(friend);
});

test("a bad file gets a message with its name, and the run goes on", async ({ visitor }) => {
  const page = (await ours("tests/pages/wheel.jpg")).content;
  const bad: Upload[] = [
    { name: "empty.bas", content: "" },
    { name: "letter.txt", content: "Dear Sir,\nthere is no program here.\n" },
    { name: "short.d64", content: new Uint8Array(1000) },
    { name: "short.prg", content: new Uint8Array(1) },
    { name: "wrong.s", content: "* = $c000\n  lda #(\n" },
    { name: "cut.jpg", content: page.slice(0, 100) },
    { name: "hollow.pdf", content: "%PDF-1.4\nnothing" },
    { name: `${MARKUP}.png`, content: Buffer.from("\x89PNG\r\n\x1a\nnothing", "latin1") },
  ];
  await visitor.type("a=42\n");
  await visitor.sees(/A=42\s+READY/);
  for (const file of bad) {
    await visitor.drop(file);
    await expect(visitor.alert).toContainText(file.name);
    await expect(visitor.dialog).toBeHidden();
  }
  await expectOnlyText(visitor);
  await expect(visitor.page.getByRole("region", { name: "Your work" })).toBeHidden();
  await visitor.type("print a+1\n");
  await visitor.sees("43");
});
