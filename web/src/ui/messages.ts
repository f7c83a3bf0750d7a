// What the user is told: in passing, until it is dismissed, or only through a screen reader.

import { el } from "./dom";
import { icon } from "./icons";

const READING_TIME_MS = 6000;
const MOST_SHOWN = 3;

/** Thrown through whatever the user has called off. */
export class Cancelled extends Error {}

const shown = el("div", { class: "messages" });
const spoken = el("div", { class: "unseen", role: "status" });
document.body.append(shown, spoken);

/** Nothing outside a dialog or a full screen can be seen or reached. */
export function raiseMessages(): void {
  const top =
    [...document.querySelectorAll("dialog[open]")].at(-1) ??
    document.fullscreenElement ??
    document.body;
  if (shown.parentElement !== top) top.append(shown);
}

function show(text: string, isError: boolean): HTMLElement {
  const close = el(
    "button",
    { type: "button", class: "bare", "aria-label": "Dismiss" },
    icon("close"),
  );
  const message = el(
    "div",
    { class: isError ? "message error" : "message", role: isError ? "alert" : undefined },
    el("p", {}, text),
    close,
  );
  close.addEventListener("click", () => message.remove());
  for (const old of [...shown.children]
    .reverse()
    .filter((old, age) => age >= MOST_SHOWN - 1 || old.textContent === text)) {
    old.remove();
  }
  raiseMessages();
  shown.append(message);
  return message;
}

export function speak(text: string): void {
  spoken.textContent = text;
}

export function say(text: string): void {
  const message = show(text, false);
  speak(text);
  setTimeout(() => message.remove(), READING_TIME_MS);
}

export function warn(text: string): void {
  show(text, true);
}

/** For when something else has worked since. */
export function clearWarnings(): void {
  shown.replaceChildren();
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Does it, and tells the user if it fails, now or later. */
export function attempt(action: () => unknown): void {
  new Promise((resolve) => resolve(action())).catch((error: unknown) => {
    if (!(error instanceof Cancelled)) warn(reasonOf(error));
  });
}
