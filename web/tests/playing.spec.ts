import { expect, ours, test } from "./support";

test("the machine is on, and takes keys at once", async ({ visitor }) => {
  await visitor.page.keyboard.type('print "six";6*7\n');
  await visitor.sees("SIX 42");
  await expect(visitor.page.getByTestId("screen-news")).toContainText("SIX 42");
});

test("a key gives what it says, wherever it lies", async ({ visitor }) => {
  // As on a French keyboard, which has A in the place of Q, and a quote on the unshifted 3.
  const keys = { KeyM: "?", Digit3: '"', KeyQ: "a", KeyW: "z", Enter: "Enter" };
  for (const [code, key] of Object.entries(keys)) {
    await visitor.machine.dispatchEvent("keydown", { code, key });
    await visitor.machine.dispatchEvent("keyup", { code, key });
  }
  await visitor.sees(/\?"AZ\s+AZ/);
});

test("a Nim is one click away", async ({ visitor }) => {
  await visitor.click(/^Nim by Candlelight/);
  await visitor.page.keyboard.type("5");
  await visitor.sees("DO YOU WANT TO START?");
  await visitor.page.keyboard.type("ya1");
  await visitor.sees("I BLEW OUT");
});

test("every machine starts", async ({ visitor }) => {
  const machines = visitor.page.getByRole("combobox", { name: "Machine" });
  const free = { vic20: 3583, "vic20+3k": 6655, pet4032: 31743, pet8032: 31743, c64: 38911 };
  for (const [machine, bytes] of Object.entries(free)) {
    await machines.selectOption(machine);
    await visitor.sees(`${bytes} `);
    await visitor.type(`print "${machine.replace("+", "")}";6*7\n`);
    await visitor.sees(new RegExp(`${machine.replace("+", "")} 42`, "i"));
  }
});

test("assembly source runs", async ({ visitor }) => {
  await visitor.drop(await ours("programs/ace-nim.s"));
  await visitor.sees("STOP: 1 0-25");
});

test("pause holds the machine, and reset clears it", async ({ visitor }) => {
  await visitor.type("1 i=i+1:print i:goto 1\nrun\n");
  await visitor.sees(" 30");
  await visitor.click("Pause");
  await expect(visitor.button("Pause")).toHaveAttribute("aria-pressed", "true");
  const held = await visitor.screen.textContent();
  await visitor.page.waitForTimeout(500);
  expect(await visitor.screen.textContent()).toBe(held);
  await visitor.click("Pause", "Reset");
  await visitor.sees("38911");
});

test("a screenshot is a PNG of the machine's picture", async ({ visitor }) => {
  const started = visitor.page.waitForEvent("download");
  await visitor.click("Screenshot");
  const [start] = (await (await (await started).createReadStream()).toArray()) as Buffer[];
  expect(start?.toString("latin1", 1, 4)).toBe("PNG");
});

test("the canvas shows the machine's colours", async ({ visitor }) => {
  await visitor.type("poke 53280,1\n");
  const corner = () =>
    visitor.machine
      .locator("canvas")
      .evaluate((canvas: HTMLCanvasElement) => [
        ...(canvas.getContext("2d")?.getImageData(8, 8, 1, 1).data ?? []),
      ]);
  await expect.poll(corner).toEqual([255, 255, 255, 255]);
});

test("a gamepad is the joystick", async ({ visitor }) => {
  await visitor.type('1 if peek(56320)<>103 then 1\n2 print "right";"fire"\nrun\n');
  await visitor.sees(/RUN\n/);
  await visitor.page.evaluate(() => {
    const pad = { axes: [1, 0], buttons: [{ pressed: true }] };
    navigator.getGamepads = () => [pad as unknown as Gamepad];
  });
  await visitor.sees("RIGHTFIRE");
});

test("a tone comes out of the worklet at its pitch", async ({ context, visit }) => {
  await context.addInitScript(() => {
    window.AudioWorkletNode = class extends AudioWorkletNode {
      constructor(...values: ConstructorParameters<typeof AudioWorkletNode>) {
        super(...values);
        const ear = new AnalyserNode(this.context, { fftSize: 8192 });
        this.connect(ear);
        const pitch = () => {
          const levels = new Float32Array(ear.frequencyBinCount);
          ear.getFloatFrequencyData(levels);
          return (levels.indexOf(Math.max(...levels)) * this.context.sampleRate) / ear.fftSize;
        };
        Object.assign(window, { pitch });
      }
    };
  });
  const visitor = await visit();
  await visitor.sees("READY.");
  // A triangle of 17 × 256 × 985248 / 2²⁴ = 255.6 Hz.
  await visitor.type("s=54272:poke s+24,15:poke s+1,17:poke s+6,240:poke s+4,17\n");
  const pitch = () => visitor.page.evaluate<number>("window.pitch?.() ?? 0");
  await expect.poll(async () => Math.abs((await pitch()) - 255.6)).toBeLessThan(6);
});

test("a tap on Tab leaves the machine for the controls", async ({ visitor }) => {
  await visitor.page.keyboard.press("Tab");
  await expect(visitor.button("Keys")).toBeFocused();
  await visitor.page.keyboard.press("Shift+Tab");
  await expect(visitor.machine).toBeFocused();
});
