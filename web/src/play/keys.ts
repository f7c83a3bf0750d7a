// The real keyboard. The player does the mapping; this decides what the browser keeps.

import type { Stage } from "../engine";
import { focusable } from "../ui/dom";

/** Held for longer, Tab is the Commodore key even if nothing is typed with it. */
const TAP_MS = 400;
/** With Ctrl: paste, reload, and zoom. */
const BROWSERS_OWN = new Set(["v", "r", "+", "-", "="]);
const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** On a Mac, Option types characters, as the right Alt does elsewhere. */
function placeOf({ code }: KeyboardEvent): string {
  return IS_APPLE && code === "AltLeft" ? "AltRight" : code;
}

function characterOf({ key }: KeyboardEvent): string | undefined {
  return Array.from(key).length === 1 ? key : undefined;
}

function isForTheBrowser(event: KeyboardEvent, stage: Stage): boolean {
  const isShortcut = event.ctrlKey && !event.altKey && BROWSERS_OWN.has(event.key.toLowerCase());
  // A dead key's sign comes with the next key.
  return (
    event.metaKey || event.key === "Dead" || (isShortcut && stage.settings().layout === "typing")
  );
}

export function listenToKeys(screen: HTMLElement, stage: Stage): void {
  /** When Tab went down, until another key does. */
  let tabbedAt: number | undefined;

  screen.addEventListener("keydown", (event) => {
    if (isForTheBrowser(event, stage)) return;
    event.preventDefault();
    if (event.repeat) return;
    tabbedAt = event.code === "Tab" ? event.timeStamp : undefined;
    // Alone, Shift+Tab is for leaving, and should not switch the character set on the way.
    if (event.code === "Tab" && event.shiftKey) {
      moveFocus(screen, -1);
      return;
    }
    // Windows sends a Ctrl before AltGr.
    if (event.key === "AltGraph") stage.release("ControlLeft");
    stage.press(placeOf(event), characterOf(event));
  });

  screen.addEventListener("keyup", (event) => {
    // While Cmd is held, a Mac reports no other key's release.
    if (event.key === "Meta") stage.blur();
    stage.release(placeOf(event));
    if (event.code === "Tab" && tabbedAt !== undefined && event.timeStamp - tabbedAt < TAP_MS) {
      moveFocus(screen, 1);
    }
  });

  screen.addEventListener("blur", () => {
    tabbedAt = undefined;
    stage.blur();
  });
}

function moveFocus(from: HTMLElement, by: number): void {
  const controls = focusable(document);
  controls.at((controls.indexOf(from) + by) % controls.length)?.focus();
}
