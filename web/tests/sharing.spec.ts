import { deflateSync } from "node:zlib";
import { expect, test, type Visitor } from "./support";

const PROGRAM = { name: "sum.bas", content: '10 PRINT "{CLR}SUM";6*7\n20 END\n' };

async function open(visitor: Visitor): Promise<void> {
  await visitor.drop(PROGRAM);
  await visitor.sees("SUM 42");
}

function linkTo(name: string, bytes: Uint8Array): string {
  return `#v=1&machine=vic20&name=${name}&file=${deflateSync(bytes).toString("base64url")}`;
}

test("a link plays in a fresh profile, on its machine", async ({ visitor, visit, browser }) => {
  await open(visitor);
  await visitor.page.getByRole("combobox", { name: "Machine" }).selectOption("pet4032");
  const link = await visitor.shared("Link");
  const profile = await browser.newContext();
  const friend = await visit(link, profile);
  await friend.sees("SUM 42");
  await expect(friend.page.getByRole("combobox", { name: "Machine" })).toHaveValue("pet4032");
  await profile.close();
});

test("a link that is made by the manual's format plays", async ({ visit, host }) => {
  // 10 PRINT 6*7, at $1001.
  const prg = Buffer.from("0110 0a10 0a00 99 36 ac 37 00 0000".replaceAll(" ", ""), "hex");
  await (await visit(host.url + linkTo("a.prg", prg))).sees(" 42");
});

test("a link that is cut anywhere gets a message", async ({ visitor, visit }) => {
  await open(visitor);
  const link = await visitor.shared("Link");
  for (const end of [link.indexOf("&"), link.indexOf("&file=") + 8, -9, -2]) {
    const friend = await visit(link.slice(0, end));
    await expect(friend.alert).toContainText("cut short");
    await friend.sees("READY.");
    await friend.page.close();
  }
});

test("a link that unpacks beyond the limit is refused", async ({ visit, host }) => {
  const friend = await visit(host.url + linkTo("a.prg", new Uint8Array(100 << 20)));
  await expect(friend.alert).toContainText("limit of 2 MiB");
});

test("the player is embedded in someone's page", async ({ visitor, visit, host }) => {
  await open(visitor);
  host.pages.set("/blog.html", `<h1>A blog</h1>${await visitor.shared("HTML to embed")}`);
  const { page } = await visit(new URL("/blog.html", host.url).href);
  await expect(page.frameLocator("iframe").getByTestId("screen-text")).toContainText("SUM 42");
});

for (const kind of ["Listing", ".prg", ".d64"]) {
  test(`what is downloaded as ${kind} runs again`, async ({ visitor }) => {
    await open(visitor);
    const file = await visitor.downloaded(kind);
    await visitor.click("Put it away");
    await visitor.sees("BYTES FREE");
    await visitor.drop(file);
    await visitor.sees("SUM 42");
  });
}
