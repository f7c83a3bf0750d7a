// Reading, off the page's thread. Each of the two modules is loaded when it is first needed.

import loadReader, { Reader } from "../../pkg/reader";
import loadText, { readText, surveyText } from "../../pkg/text";
import type { Bytes, Framing } from "../engine/types";
import type { Answer, Calls, Question, Source } from "./calls";

let reader: Reader | undefined;
let openFile: string | undefined;

function answer(message: Answer): void {
  postMessage(message, "page" in message ? [message.page.grey.buffer] : []);
}

const progress = {
  show(done: number, steps: number) {
    answer({ share: done / steps });
  },
};

/** The page makes the picture, while this thread goes on reading. */
const viewer = {
  show(grey: Bytes, width: number, height: number) {
    answer({ page: { grey: grey.slice(), width, height } });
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

const calls: Calls = {
  countPages: open,

  async readSheet(key: string, source: Source, framing: Framing, wantsView: boolean) {
    const reader = await theReader();
    if (reader.hasRead(key) && !wantsView) return;
    if (openFile !== source.id) await open(source);
    reader.readSheet(key, framing, wantsView ? viewer : undefined);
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
