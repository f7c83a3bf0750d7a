// The joystick on the screen.

import { el } from "../ui/dom";
import { leaning, type Pads } from "./pads";
import { onHold } from "./touch-keys";

/** How far the knob goes, as a share of its own size. */
const TRAVEL_PERCENT = 55;

export function touchStick(pads: Pads): HTMLElement {
  const knob = el("div", { class: "knob" });
  const base = el("div", { class: "base", role: "img", "aria-label": "Joystick" }, knob);
  const lean = (x: number, y: number) => {
    const { up, down, left, right } = leaning(x, y);
    pads.touch({ up, down, left, right });
    const shift = (back: boolean, forth: boolean) => `${(+forth - +back) * TRAVEL_PERCENT}%`;
    knob.style.translate = `${shift(left, right)} ${shift(up, down)}`;
  };
  const follow = (event: PointerEvent) => {
    if (!base.hasPointerCapture(event.pointerId)) return;
    const { x, y, width } = base.getBoundingClientRect();
    const radius = width / 2;
    const [across, down] = [event.clientX - x - radius, event.clientY - y - radius];
    // Beyond half way only the direction counts, so that the diagonals do not take over.
    const reach = Math.max(Math.hypot(across, down), radius / 2);
    lean(across / reach, down / reach);
  };
  onHold(base, (isDown) => {
    if (!isDown) lean(0, 0);
  });
  base.addEventListener("pointerdown", follow);
  base.addEventListener("pointermove", follow);

  const fire = el("button", { type: "button", class: "fire" }, "Fire");
  onHold(fire, (isDown) => {
    pads.touch({ fire: isDown });
  });
  return el("div", { class: "stick", hidden: true }, base, fire);
}
