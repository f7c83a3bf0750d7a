// The browser's ways in and out for files and text.

import type { Bytes } from "../engine";
import { el } from "./dom";
import { Cancelled, say } from "./messages";
import { plain } from "./words";

const DOWNLOAD_TIME_MS = 60_000;
const TELLING_BYTES = 4096;

export function blobOf(content: Bytes | string, type = "application/octet-stream"): Blob {
  return new Blob([typeof content === "string" ? content : new Uint8Array(content)], { type });
}

export async function bytesOf(blob: Blob): Promise<Bytes> {
  return new Uint8Array(await blob.arrayBuffer());
}

/** Enough to tell what kind of file it is. */
export function startOf(blob: Blob): Promise<Bytes> {
  return bytesOf(blob.slice(0, TELLING_BYTES));
}

export function download(name: string, content: Bytes | string): void {
  const url = URL.createObjectURL(blobOf(content));
  const safe = plain(name)
    .replace(/[<>:"/\\|?*]+/g, "-")
    .replace(/^[.\s-]+/, "");
  el("a", { href: url, download: safe }).click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_TIME_MS);
}

export function pickFiles(source: "files" | "camera" = "files"): Promise<File[]> {
  const input = el("input", {
    type: "file",
    ...(source === "camera" ? { accept: "image/*", capture: "environment" } : { multiple: true }),
  });
  return new Promise((resolve, reject) => {
    input.addEventListener("change", () => resolve([...(input.files ?? [])]));
    input.addEventListener("cancel", () => reject(new Cancelled()));
    input.click();
  });
}

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    throw new Error("The browser does not let this page copy.");
  }
  say(`${what} is on the clipboard.`);
}

/** A picture if there is one, and else text. */
export async function readClipboard(): Promise<File | string> {
  let items: ClipboardItems;
  try {
    items = await navigator.clipboard.read();
  } catch {
    throw new Error("The browser does not let this page look at the clipboard; paste with Ctrl+V.");
  }
  const having = (type: string) => items.find((item) => item.types.includes(type))?.getType(type);
  const picture = await having("image/png");
  if (picture) return new File([picture], "Pasted picture.png");
  const text = await (await having("text/plain"))?.text();
  if (!text) throw new Error("The clipboard has neither text nor a picture.");
  return text;
}
