import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { expect, ours, test, type Visitor } from "./support";

const hex = (text: string) => Buffer.from(text.replaceAll(" ", ""), "hex");

/** `10 PRINT 6*7`, in the KERNAL's format. */
function tape(): Buffer {
  const [short, medium, long] = [0x30, 0x42, 0x56];
  const byte = (value: number) => {
    const bits = Array.from({ length: 8 }, (_, bit) => (value >> bit) & 1);
    bits.push(bits.reduce((parity, bit) => parity ^ bit, 1));
    return [long, medium, ...bits.flatMap((bit) => (bit ? [medium, short] : [short, medium]))];
  };
  const block = (bytes: Buffer) =>
    [0x80, 0].flatMap((copy) => {
      const countdown = Array.from({ length: 9 }, (_, index) => (9 - index) | copy);
      const all = [...countdown, ...bytes, bytes.reduce((sum, value) => sum ^ value, 0)];
      return [...Array<number>(copy ? 5000 : 80).fill(short), ...all.flatMap(byte), long];
    });
  const header = Buffer.concat([hex("01 0108 0c08"), Buffer.alloc(187, " ")]);
  const pulses = Buffer.from([header, hex("0a08 0a00 99 36 ac 37 00 0000")].flatMap(block));
  return Buffer.concat([Buffer.from("C64-TAPE-RAW"), hex("01000000 00000000"), pulses]);
}

/** An EasyFlash that clears one more bit of its first byte at each start. */
function counter(): Buffer {
  const header = Buffer.alloc(0x40);
  Buffer.concat([Buffer.from("C64 CARTRIDGE   "), hex("00000040 0100 0020 0100")]).copy(header);
  const rom = Buffer.alloc(0x2000, 0xff);
  hex("a9aa 8d5585 a955 8daa82 ad0080 4a a2a0 8e5585 8d0080 4c16e0").copy(rom);
  hex("00e0").copy(rom, 0x1ffc);
  return Buffer.concat([header, Buffer.from("CHIP"), hex("00002010 0002 0000 a000 2000"), rom]);
}

async function firstByte(visitor: Visitor): Promise<number | undefined> {
  await visitor.click("Disks");
  const started = visitor.page.waitForEvent("download");
  await visitor.click("Download game.crt");
  const image = await readFile(await (await started).path());
  await visitor.click("Close");
  return image[0x50];
}

test("a packed tape loads, and is among the disks", async ({ visitor }) => {
  await visitor.drop({ name: "sum.tap.gz", content: gzipSync(tape()) });
  await visitor.sees(/RUN\s+42/);
  await visitor.click("Disks");
  await expect(visitor.dialog).toContainText("A tape");
});

test("what a cartridge saves is there on the next visit", async ({ visitor, visit }) => {
  await visitor.drop({ name: "game.crt", content: counter() });
  await expect.poll(() => firstByte(visitor)).toBe(0x7f);
  await visitor.waitForStorage();
  await visitor.page.close();
  const later = await visit();
  await later.click("Disks", "Run a program from game.crt");
  await expect.poll(() => firstByte(later)).toBe(0x3f);
});

test("code runs in the drive", async ({ visitor }) => {
  // An INC of its own opcode.
  const content = `10 OPEN 1,8,15,"M-W"+CHR$(0)+CHR$(5)+CHR$(4)+CHR$(238)+CHR$(0)+CHR$(5)+CHR$(96)
20 PRINT#1,"U3":PRINT#1,"M-R"CHR$(0)CHR$(5):GET#1,A$:PRINT "BYTE";ASC(A$)
`;
  await visitor.drop(await ours("tests/dos/disk.d64.gz"), { name: "code.bas", content });
  await visitor.sees("BYTE 239");
});
