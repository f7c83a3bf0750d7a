// Reading, off the page's thread. Each of the two modules is loaded when it is first needed.

import loadReader, { Reader } from "../../pkg/reader";
import loadText, { readText, surveyText } from "../../pkg/text";
import type { Bytes, Framing } from "../engine/types";
import type { Answer, Calls, Question, Source } from "./calls";

/** The longer side of a page that is made for showing, in pixels. Small print stays legible. */
const VIEW_SIZE = 2600;
const VIEW_QUALITY = 0.8;
const OPAQUE = 0xff000000;
const GREY_TO_RGB = 0x010101;

let reader: Reader | undefined;
let openFile: string | undefined;

function answer(message: Answer): void {
  postMessage(message);
}

const progress = {
  show(done: number, steps: number) {
    answer({ share: done / steps });
  },
};

async function bytesOf({ blob }: Source): Promise<Bytes> {
  return new Uint8Array(await blob.arrayBuffer());
}

async function theReader(): Promise<Reader> {
  await loadReader();
  return (reader ??= new Reader());
}

async function open(source: Source): Promise<number> {
  openFile = undefined;
  const [reader, bytes] = await Promise.all([theReader(), bytesOf(source)]);
  const pages = reader.open(source.name, bytes);
  openFile = source.id;
  return pages;
}

function imageOf(grey: Bytes, width: number, height: number): ImageData {
  const pixels = new Uint32Array(grey.length);
  for (let at = 0; at < grey.length; at++) pixels[at] = OPAQUE | ((grey[at] ?? 0) * GREY_TO_RGB);
  return new ImageData(new Uint8ClampedArray(pixels.buffer), width, height);
}

async function jpegOf(image: ImageData): Promise<Blob> {
  const scale = Math.min(1, VIEW_SIZE / Math.max(image.width, image.height));
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const size = { resizeWidth: width, resizeHeight: height, resizeQuality: "high" } as const;
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(await createImageBitmap(image, size), 0, 0, width, height);
  return canvas.convertToBlob({ type: "image/jpeg", quality: VIEW_QUALITY });
}

const calls: Calls = {
  countPages: open,

  async readSheet(key: string, source: Source, framing: Framing, wantsView: boolean) {
    const reader = await theReader();
    if (reader.hasRead(key) && !wantsView) return undefined;
    if (openFile !== source.id) await open(source);
    const seen: ImageData[] = [];
    const viewer = { show: (...page: [Bytes, number, number]) => seen.push(imageOf(...page)) };
    reader.readSheet(key, framing, wantsView ? viewer : undefined);
    return seen[0] && jpegOf(seen[0]);
  },

  async gather(keys) {
    return (await theReader()).gather(keys);
  },

  async readGathered(index, name) {
    return (await theReader()).read(index, name, progress);
  },

  async surveyText(source) {
    await loadText();
    return surveyText(source.name, await bytesOf(source));
  },

  async readText(source, index, guess) {
    await loadText();
    return readText(source.name, await bytesOf(source), index, guess, progress);
  },
};

addEventListener("message", ({ data: { name, values } }: MessageEvent<Question>) => {
  (calls[name] as (...values: unknown[]) => Promise<unknown>)(...values).then(
    (result) => answer({ result }),
    (error: unknown) => {
      // The modules' own refusals are plain errors. Any other leaves them in no state to go on.
      const isRefusal = error instanceof Error && error.name === "Error";
      answer({ failure: error instanceof Error ? error.message : String(error), isRefusal });
    },
  );
});
