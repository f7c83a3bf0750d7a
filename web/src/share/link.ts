// A program in the fragment of a link, which no server sees. `docs/browser.md` has the format.

import { isPicture, kindOf, type Bytes, type Launch } from "../engine";
import type { Disks } from "../store/disks";
import { blobOf, bytesOf } from "../ui/files";
import { plain } from "../ui/words";

const VERSION = "1";
/** A snapshot with two disks has a third of this. */
const MOST_BYTES = 2 << 20;
const CUT = "This link is cut short or damaged. Ask for it again, and take care to copy all of it.";

export function toBase64(bytes: Bytes): string {
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64(text: string): Bytes {
  const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
}

type Linked = Launch & Required<Pick<Launch, "file">>;

export async function fragmentOf(launch: Linked): Promise<string> {
  const { title, file, program, isTypedIn, machine } = launch;
  if (file.bytes.length > MOST_BYTES) throw new Error("This is too large for a link.");
  const stream = blobOf(file.bytes).stream().pipeThrough(new CompressionStream("deflate"));
  const fields = {
    v: VERSION,
    machine,
    title,
    name: file.name,
    program,
    typed: isTypedIn ? "1" : undefined,
    file: toBase64(await bytesOf(await new Response(stream).blob())),
  };
  const given = Object.entries(fields).filter((field): field is [string, string] => !!field[1]);
  return `#${new URLSearchParams(given).toString()}`;
}

export function isLink(fragment: string): boolean {
  return fragment.startsWith("#v=");
}

/** A disk that comes in a link joins the `disks`. */
export async function launchOf(fragment: string, disks: Disks): Promise<Linked> {
  const fields = new URLSearchParams(fragment.slice(1));
  const [version, packed] = [fields.get("v"), fields.get("file")];
  if (!packed) throw new Error(CUT);
  if (version !== VERSION) throw new Error("This link was made by a later version of breadbin.");
  const [name, bytes] = [plain(fields.get("name") ?? "program.prg"), await unpack(packed)];
  const kind = isPicture(bytes) ? "listing" : kindOf(name, bytes);
  // Repairing one could take minutes, and none of our links has one.
  if (kind === "listing") throw new Error("This link holds no program.");
  const launch = {
    title: plain(fields.get("title") ?? name),
    file: { name, bytes },
    program: fields.get("program") ?? undefined,
    isTypedIn: fields.has("typed"),
    machine: plain(fields.get("machine") ?? "") || undefined,
  };
  return kind === "image" ? { ...launch, disk: disks.add(name, bytes) } : launch;
}

async function unpack(packed: string): Promise<Bytes> {
  let length = 0;
  const limit = new TransformStream<Bytes, Bytes>({
    transform(part, output) {
      length += part.length;
      if (length > MOST_BYTES) throw new RangeError();
      output.enqueue(part);
    },
  });
  try {
    // Mail and chat often take the end of a sentence for a part of the link.
    const stream = blobOf(fromBase64(packed.replace(/[).,;!?>]{1,3}$/, ""))).stream();
    const unpacked = stream.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    return await bytesOf(await new Response(unpacked).blob());
  } catch {
    throw new Error(length > MOST_BYTES ? "This link holds more than the limit of 2 MiB." : CUT);
  }
}
