import { isArchive, isPicture, kindOf, sizeLimit, unpack, type Bytes, type Kind } from "../engine";
import { bytesOf, startOf } from "../ui/files";
import { reasonOf, warn } from "../ui/messages";
import { inNaturalOrder, plain } from "../ui/words";

const MOST_FILES = 1000;
const MEBIBYTE = 1 << 20;

export interface Arrival {
  file: File;
  name: string;
  kind: Kind | "picture" | "errata";
  /** Of a picture only the start, since the worker reads it. */
  bytes: Bytes;
}

/** An archive stands for the files in it that are likeliest to be meant. */
async function identify(file: File): Promise<Arrival[]> {
  const name = plain(file.name);
  const start = await startOf(file).catch(() => {
    throw new Error(`${name} cannot be read. If it is a folder, choose the files in it.`);
  });
  const limit = sizeLimit(start);
  if (file.size === 0) throw new Error(`${name} is empty.`);
  if (file.size > limit)
    throw new Error(`${name} is larger than the limit of ${limit / MEBIBYTE} MiB.`);
  if (isPicture(start)) return [{ file, name, kind: "picture", bytes: start }];
  const bytes = await bytesOf(file);
  if (isArchive(start)) {
    const members = unpack(name, bytes).map((it) => new File([it.bytes.slice()], it.name));
    return (await Promise.all(members.map(identify))).flat();
  }
  return [{ file, name, kind: /\.errata$/i.test(name) ? "errata" : kindOf(name, bytes), bytes }];
}

/** What they are, in the order of their names. One that is refused is reported and left out. */
export async function sort(files: File[]): Promise<Arrival[]> {
  if (files.length > MOST_FILES) throw new Error(`That is more than ${MOST_FILES} files at once.`);
  const arrivals = [];
  for (const file of files.toSorted((a, b) => inNaturalOrder(a.name, b.name))) {
    try {
      arrivals.push(...(await identify(file)));
    } catch (error) {
      warn(reasonOf(error));
    }
  }
  return arrivals;
}
