// Dropping and pasting, anywhere on the page.

import { el } from "../ui/dom";
import { attempt } from "../ui/messages";
import type { Opener } from "./opener";

function isEditable(target: EventTarget | null): boolean {
  return (
    target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea"))
  );
}

function isBusy(): boolean {
  return document.querySelector("dialog[open]") !== null;
}

export function listenForFiles(opener: Opener): void {
  const veil = el("div", { class: "veil", hidden: true }, el("p", {}, "Drop it anywhere"));
  document.body.append(veil);

  // Before the editor, which would insert a file as text.
  const onFiles = (type: "dragover" | "drop", act: (files: File[]) => void) => {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (!isBusy()) act([...event.dataTransfer.files]);
    };
    addEventListener(type, listener, { capture: true });
  };
  onFiles("dragover", () => (veil.hidden = false));
  onFiles("drop", (files) => {
    veil.hidden = true;
    attempt(() => opener.open(files));
  });
  veil.addEventListener("dragleave", () => (veil.hidden = true));

  addEventListener("paste", ({ clipboardData, target }) => {
    const [files, text] = [[...(clipboardData?.files ?? [])], clipboardData?.getData("text/plain")];
    // A word processor copies a picture of its text too.
    const isText = text && (files.length === 0 || /[\r\n]/.test(text.trim()));
    if (isBusy()) return;
    if (!isText) attempt(() => opener.open(files));
    else if (!isEditable(target)) attempt(() => opener.paste(text));
  });
}
