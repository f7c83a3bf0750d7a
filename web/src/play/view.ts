// The player as it is seen: the screen, what a finger plays with, and the controls.

import type { Order, Settings, Status } from "../engine";
import { button } from "../ui/button";
import { IS_TOUCHED } from "../ui/device";
import { el } from "../ui/dom";
import type { Icon } from "../ui/icons";
import type { Player } from "./player";
import { TouchKeys } from "./touch-keys";
import { touchStick } from "./touch-stick";

const PORTS = { off: "Port 2", "port-2": "Port 2", "port-1": "Port 1" };

export class PlayerView {
  readonly element: HTMLElement;
  private readonly keys: HTMLElement;
  private readonly stick: HTMLElement;
  private readonly painters: ((status: Status, settings: Settings) => void)[] = [];

  /** `more` are the controls that only this page has. */
  constructor(
    private readonly player: Player,
    more: HTMLElement[],
  ) {
    this.keys = new TouchKeys(player.stage).element;
    this.stick = touchStick(player.pads);
    const port = button("", () => this.swapPorts(), { class: "port", name: "Change the port" });
    this.painters.push((_, settings) => (port.textContent = PORTS[settings.joystick]));
    this.stick.lastElementChild?.before(port);

    const controls = el(
      "div",
      { class: "controls", role: "group", "aria-label": "Controls" },
      this.toggle(
        "Keys",
        "keyboard",
        () => !this.keys.hidden,
        () => this.showTouch(this.keys),
      ),
      this.joystickControl(),
      this.toggle("Pause", "pause", (status) => status.isPaused, { do: "pause" }),
      this.toggle("Warp", "warp", (status) => status.isInWarp, { do: "warp" }),
      this.toggle("Sound", "sound", (_, { sound }) => sound, { do: "change", to: "sound" }),
      this.toggle("Full screen", "expand", (_, settings) => settings["full-screen"], {
        do: "change",
        to: "full-screen",
      }),
      this.control("Restart", "restart", { do: "restart" }),
      this.control("Reset", "reset", { do: "reset" }),
      this.control("Screenshot", "camera", { do: "screenshot" }),
      ...more,
    );
    const { screen, narrator } = player;
    this.element = el(
      "section",
      { class: "player", "aria-label": "Player" },
      el("div", { class: "bezel" }, screen.element),
      narrator.element,
      this.keys,
      this.stick,
      controls,
    );
    this.painters.push((status, settings) => {
      this.element.style.setProperty("--shape", String(status.shape));
      this.setFullScreen(settings["full-screen"]);
    });
    player.changed.listen(() => this.paint());
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement && player.stage.settings()["full-screen"]) {
        player.obey({ do: "change", to: "full-screen" });
      }
    });
    this.paint();
  }

  /** For when a program starts. */
  invite(): void {
    if (IS_TOUCHED && this.keys.hidden && this.stick.hidden) this.showTouch(this.keys);
    this.player.screen.focus();
  }

  private paint(): void {
    const [status, settings] = [this.player.stage.status(), this.player.stage.settings()];
    for (const painter of this.painters) painter(status, settings);
  }

  /** After a click the keyboard goes back to the machine, but not from one who came by Tab. */
  private control(label: string, icon: Icon, action: Order | (() => void)): HTMLButtonElement {
    const act = () => {
      if (typeof action === "function") action();
      else this.player.obey(action);
      if (!control.matches(":focus-visible")) this.player.screen.focus();
    };
    const control = button(label, act, { icon });
    return control;
  }

  private toggle(
    label: string,
    icon: Icon,
    isOn: (status: Status, settings: Settings) => boolean,
    action: Order | (() => void),
  ): HTMLButtonElement {
    const control = this.control(label, icon, action);
    this.painters.push((...seen) => (control.ariaPressed = String(isOn(...seen))));
    return control;
  }

  /** A finger gets a joystick on the screen, and a keyboard one on its arrows. */
  private joystickControl(): HTMLButtonElement {
    if (IS_TOUCHED) {
      return this.toggle(
        "Joystick",
        "joystick",
        () => !this.stick.hidden,
        () => this.showTouch(this.stick),
      );
    }
    const isOn = (_: Status, settings: Settings) => settings.joystick !== "off";
    const control = this.toggle("Joystick", "joystick", isOn, { do: "change", to: "joystick" });
    control.title = "A joystick on the arrows and Ctrl";
    return control;
  }

  private swapPorts(): void {
    const port = () => PORTS[this.player.stage.settings().joystick];
    for (const before = port(); port() === before;)
      this.player.obey({ do: "change", to: "joystick" });
  }

  /** Shows one of the two, or hides it again. */
  private showTouch(panel: HTMLElement): void {
    for (const other of [this.keys, this.stick]) other.hidden = other !== panel || !panel.hidden;
    this.element.classList.toggle("touched", !panel.hidden);
    this.paint();
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** Where the browser has no full screen, as on an iPhone, the player fills its window. */
  private setFullScreen(isWanted: boolean): void {
    if (this.element.classList.contains("full") === isWanted) return;
    this.element.classList.toggle("full", isWanted);
    const { keyboard } = navigator as { keyboard?: { lock(codes: string[]): Promise<void> } };
    const change = async () => {
      if (!isWanted) return document.exitFullscreen();
      await this.element.requestFullscreen();
      // Esc is RUN/STOP. Held, it still leaves.
      await keyboard?.lock(["Escape"]);
    };
    change().catch(() => undefined);
  }
}
