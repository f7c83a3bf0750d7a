import { expect, test, type Visitor } from "./support";

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

async function tap(visitor: Visitor, keys: string): Promise<void> {
  const keyboard = visitor.page.getByRole("group", { name: "Keyboard" });
  for (const name of keys.split(" ")) {
    await keyboard.getByRole("button", { name, exact: true }).tap();
  }
}

test("a Nim is played on the screen's keyboard", async ({ visitor }) => {
  await visitor.button(/^Nim by Candlelight/).tap();
  await tap(visitor, "5");
  await visitor.sees("DO YOU WANT TO START?");
  await tap(visitor, "Y A 1");
  await visitor.sees("I BLEW OUT");
  expect(await visitor.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("Shift and the Commodore key give the graphics, for one key", async ({ visitor }) => {
  await visitor.button("Keys").tap();
  await tap(visitor, "SHIFT ♠ A C= ┌ S");
  await visitor.sees("♠A┌S");
});

test("a finger works the joystick", async ({ visitor }) => {
  await visitor.type("1 wait 56320,4,4:print 11*11:wait 56320,16,16:print 12*12\nrun\n");
  await visitor.sees(/RUN\n/);
  await visitor.button("Joystick").tap();
  await visitor.page.getByRole("img", { name: "Joystick" }).tap({ position: { x: 8, y: 74 } });
  await visitor.sees("121");
  await expect(visitor.screen).not.toContainText("144");
  await visitor.button("Fire").tap();
  await visitor.sees("144");
});
