import type { Stage } from "../engine";
import { el } from "../ui/dom";

/** Beyond this the browser enlarges the canvas, since every pixel of it is drawn by the processor. */
const MOST_PIXELS = 1600 * 1200;

/** The canvas, with one pixel to each of the device's, so that the player's scaler keeps it sharp. */
export class Screen {
  private readonly canvas = el("canvas");
  private readonly context = this.canvas.getContext("2d", { alpha: false });
  readonly element = el(
    "div",
    {
      class: "screen",
      tabindex: 0,
      role: "application",
      "aria-label": "The machine. What you type goes to it; tap Tab to move on.",
    },
    this.canvas,
  );

  attach(stage: Stage): void {
    const resize = () => {
      const box = this.canvas.getBoundingClientRect();
      if (box.width === 0) return;
      const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (box.width * box.height)));
      this.canvas.width = Math.round(box.width * scale);
      this.canvas.height = Math.round(box.height * scale);
      stage.resize(this.canvas.width, this.canvas.height);
    };
    new ResizeObserver(resize).observe(this.canvas);
    addEventListener("resize", resize);
    this.canvas.addEventListener("contextrestored", resize);

    const point = (event: MouseEvent) => {
      const scale = this.canvas.width / this.canvas.clientWidth;
      stage.point(event.offsetX * scale, event.offsetY * scale, event.type === "click");
    };
    this.canvas.addEventListener("mousemove", point);
    this.canvas.addEventListener("click", point);
  }

  draw(rgba: Uint8ClampedArray<ArrayBuffer>, width: number, top: number): void {
    this.context?.putImageData(new ImageData(rgba, width), 0, top);
  }

  focus(): void {
    this.element.focus({ preventScroll: true });
  }
}
