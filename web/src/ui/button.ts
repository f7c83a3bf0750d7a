import { el, type Child } from "./dom";
import { icon, type Icon } from "./icons";
import { attempt } from "./messages";

interface Look {
  icon?: Icon;
  class?: string;
  /** Whether the label is only for screen readers and tooltips. */
  isBare?: boolean;
  /** A fuller name, where several buttons have the same label. */
  name?: string;
  disabled?: boolean;
}

/** Whatever its action throws is shown to the user. */
export function button(
  label: Child | Child[],
  action: () => unknown,
  look: Look = {},
): HTMLButtonElement {
  const name = look.isBare && typeof label === "string" ? label : look.name;
  const control = el(
    "button",
    {
      type: "button",
      class: [look.class, look.isBare && "bare"].filter(Boolean).join(" ") || undefined,
      "aria-label": name,
      title: name,
      disabled: look.disabled,
    },
    look.icon && icon(look.icon),
    !look.isBare && el("span", {}, ...[label].flat()),
  );
  control.addEventListener("click", () => attempt(action));
  return control;
}

/** A row of a list, with a name and a second line. */
export function choice(name: string, detail: string, action: () => unknown): HTMLButtonElement {
  return button([el("b", {}, name), " ", el("small", {}, detail)], action, { class: "choice" });
}
