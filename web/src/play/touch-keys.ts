// The keyboard on the screen. It has the C64's keys, in rows that fit a phone.

import { keyCaps, type Cap, type Legend, type Modifier, type Stage } from "../engine";
import { el, replace, svg } from "../ui/dom";

/** The control codes that have a key: what it says, and what a screen reader says. */
const CONTROLS = new Map<number, [string, string?]>([
  [13, ["RETURN"]],
  [141, ["RETURN"]],
  [20, ["DEL"]],
  [148, ["INST"]],
  [19, ["HOME"]],
  [147, ["CLR"]],
  [17, ["▼", "down"]],
  [145, ["▲", "up"]],
  [29, ["▶", "right"]],
  [157, ["◀", "left"]],
  [18, ["RVS"]],
  [146, ["OFF"]],
  [32, ["SPACE"]],
  [160, ["SPACE"]],
  [133, ["f1"]],
  [137, ["f2"]],
  [134, ["f3"]],
  [138, ["f4"]],
  [135, ["f5"]],
  [139, ["f6"]],
  [136, ["f7"]],
  [140, ["f8"]],
]);

/** Each key by what it says, with its width in keys unless that is 1. */
const ROWS = [
  "STOP:2 f1 f3 f5 f7 HOME:2 RESTORE:2",
  "+ - * / = : ; @ £ ↑",
  "1 2 3 4 5 6 7 8 9 0",
  "Q W E R T Y U I O P",
  "A S D F G H J K L ←",
  "Z X C V B N M , . DEL",
  "SHIFT:2 C= CTRL SPACE:3 RETURN:3",
  "◀:2.5 ▲:2.5 ▼:2.5 ▶:2.5",
];
const MODIFIERS: Record<string, Modifier> = { SHIFT: "shift", "C=": "commodore", CTRL: "control" };
/** These two are no characters, and work together, so they are keys of the real keyboard. */
const PLACES: Record<string, string> = { STOP: "Escape", RESTORE: "PageUp" };
const GLYPH_SIZE = 8;

function labelOf(legend: Legend): string {
  return CONTROLS.get(legend.code)?.[0] ?? legend.sign ?? "";
}

/** Few fonts have the graphics, so they are drawn as the machine draws them. */
function drawn(glyph: number[]): SVGSVGElement {
  const pixels = glyph.flatMap((bits, y) =>
    Array.from({ length: GLYPH_SIZE }, (_, x) => ((bits << x) & 0x80 ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const box = { class: "glyph", viewBox: "0 0 8 8", "aria-hidden": "true" };
  return svg("svg", box, svg("path", { d: pixels.join("") }));
}

function isGraphic(legend: Legend | undefined): legend is Legend & { glyph: number[] } {
  return legend?.glyph !== undefined && legend.code > 160;
}

/** Calls `hold` for a finger, a mouse or a key, and leaves the focus where it is. */
export function onHold(control: HTMLElement, hold: (isDown: boolean) => void): void {
  control.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    control.setPointerCapture(event.pointerId);
    control.classList.add("down");
    hold(true);
  });
  control.addEventListener("lostpointercapture", () => {
    control.classList.remove("down");
    hold(false);
  });
  control.addEventListener("contextmenu", (event) => event.preventDefault());
  control.addEventListener("click", (event) => {
    const isByPointer = event.detail > 0 || event.pointerType;
    if (!isByPointer) [true, false].forEach(hold);
  });
}

export class TouchKeys {
  readonly element = el("div", {
    class: "keys",
    role: "group",
    "aria-label": "Keyboard",
    hidden: true,
  });
  /** It lasts for one key. */
  private modifier: Modifier = "plain";
  private readonly painters: (() => void)[] = [];

  constructor(private readonly stage: Stage) {
    const caps = keyCaps();
    const key = (word: string) => {
      const [label = "", width = "1"] = word.split(/(?<=.):/);
      const control = el("button", { type: "button" }, label);
      control.style.flexGrow = width;
      control.classList.toggle("word", label.length > 1);
      this.wire(control, label, caps);
      return control;
    };
    replace(this.element, ...ROWS.map((row) => el("div", {}, ...row.split(" ").map(key))));
    this.latch("plain");
  }

  private wire(control: HTMLElement, label: string, caps: Cap[]): void {
    const [modifier, place] = [MODIFIERS[label], PLACES[label]];
    if (modifier) {
      this.painters.push(() => (control.ariaPressed = String(this.modifier === modifier)));
      onHold(control, (isDown) => {
        if (isDown) this.latch(this.modifier === modifier ? "plain" : modifier);
      });
    } else if (place) {
      onHold(control, (isDown) => {
        if (isDown) this.stage.press(place, undefined);
        else this.stage.release(place);
      });
    } else {
      const says = (legend?: Legend) => legend && labelOf(legend) === label;
      // Up and left are shifted keys, which get keys of their own here.
      const shifted = caps.find((cap) => says(cap.shift))?.shift;
      this.wireCap(control, caps.find((cap) => says(cap.plain)) ?? { plain: shifted });
    }
  }

  private wireCap(control: HTMLElement, cap: Cap): void {
    const legend = () => {
      const modified = cap[this.modifier];
      return modified && (modified.colour ?? labelOf(modified)) ? modified : cap.plain;
    };
    this.painters.push(() => {
      const shown = legend();
      if (shown) paint(control, shown, cap);
    });
    onHold(control, (isDown) => {
      const code = (cap[this.modifier] ?? cap.plain)?.code;
      this.stage.touch(isDown ? code : undefined);
      if (isDown) this.latch("plain");
    });
  }

  private latch(modifier: Modifier): void {
    if (modifier === this.modifier && this.element.dataset.modifier) return;
    this.element.dataset.modifier = this.modifier = modifier;
    for (const painter of this.painters) painter();
  }
}

function paint(control: HTMLElement, legend: Legend, cap: Cap): void {
  const plain = cap.plain ? labelOf(cap.plain) : "";
  control.ariaLabel = CONTROLS.get(legend.code)?.[1] ?? (labelOf(legend) || `colour ${plain}`);
  if (legend.colour) {
    const swatch = el("i", { class: "swatch" });
    swatch.style.background = `rgb(${legend.colour.join(" ")})`;
    replace(control, swatch);
  } else if (isGraphic(legend)) {
    replace(control, drawn(legend.glyph));
  } else {
    // As on the front of a real key.
    const others = legend === cap.plain ? [cap.commodore, cap.shift] : [];
    const sign = plain.length === 1 && !CONTROLS.has(legend.code) ? others[1]?.sign : undefined;
    const graphics = others.filter(isGraphic).map(({ glyph }) => drawn(glyph));
    const front = graphics.length > 0 ? graphics : sign && sign !== plain ? [sign] : [];
    replace(control, labelOf(legend), front.length > 0 && el("small", {}, ...front));
  }
}
