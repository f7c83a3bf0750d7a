import type { Contacts, Stage } from "../engine";

/** In the standard mapping. */
const BUTTONS = {
  up: [12],
  down: [13],
  left: [14],
  right: [15],
  fire: [0, 1, 2, 3, 6, 7],
  menu: [8, 9],
};
const DEAD_ZONE = 0.45;
const PORTS = 2;

const AT_REST: Contacts = {
  up: false,
  down: false,
  left: false,
  right: false,
  fire: false,
  menu: false,
};

export function leaning(x: number, y: number): Omit<Contacts, "fire" | "menu"> {
  return { up: y < -DEAD_ZONE, down: y > DEAD_ZONE, left: x < -DEAD_ZONE, right: x > DEAD_ZONE };
}

function contactsOf({ axes, buttons }: Gamepad): Contacts {
  const stick = { ...AT_REST, ...leaning(axes[0] ?? 0, axes[1] ?? 0) };
  return each((contact) => stick[contact] || BUTTONS[contact].some((at) => buttons[at]?.pressed));
}

function each(isClosed: (contact: keyof Contacts) => boolean): Contacts {
  const contacts = Object.keys(AT_REST) as (keyof Contacts)[];
  return Object.fromEntries(contacts.map((contact) => [contact, isClosed(contact)])) as Contacts;
}

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // The page that embeds this one has not allowed them.
    return [];
  }
}

/** The gamepads, and the joystick on the screen, which counts as the first. */
export class Pads {
  private touched = AT_REST;
  /** What has closed since the last frame, so that the briefest tap is seen. */
  private tapped = AT_REST;
  private readonly told: string[] = [];

  touch(change: Partial<Contacts>): void {
    this.touched = { ...this.touched, ...change };
    this.tapped = each((contact) => this.tapped[contact] || change[contact] === true);
  }

  /** Once a frame. */
  tell(stage: Stage): void {
    const pads = connected().map(contactsOf);
    for (let number = 0; number < PORTS; number++) {
      const sharing = pads.filter((_, index) => index % PORTS === number);
      if (number === 0) sharing.push(this.touched, this.tapped);
      const contacts = each((contact) => sharing.some((pad) => pad[contact]));
      const state = Object.values(contacts).join();
      if (state !== this.told[number]) stage.pad(number, contacts);
      this.told[number] = state;
    }
    this.tapped = AT_REST;
  }
}
