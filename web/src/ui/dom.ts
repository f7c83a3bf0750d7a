// Everything on the page is made through these, so that no text is ever taken for markup.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  replace(element, ...children);
  return element;
}

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function replace(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** The same, leaving the focus on the control that takes the place of the one that had it. */
export function refill(parent: HTMLElement, ...children: Child[]): void {
  const place = focusable(parent).findIndex((control) => control === document.activeElement);
  replace(parent, ...children);
  if (place < 0) return;
  const controls = focusable(parent);
  (controls[place] ?? controls.at(-1) ?? parent).focus({ preventScroll: true });
}

export function focusable(within: ParentNode): HTMLElement[] {
  const all = within.querySelectorAll<HTMLElement>(
    "a[href], button, input, select, textarea, [tabindex]",
  );
  return [...all].filter(
    (control) =>
      control.tabIndex >= 0 && !control.matches(":disabled") && control.getClientRects().length > 0,
  );
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

export function select(
  options: { id: string; name: string }[],
  value: string,
  change: (id: string) => void,
): HTMLSelectElement {
  const control = el(
    "select",
    {},
    ...options.map(({ id, name }) => el("option", { value: id }, name)),
  );
  control.value = value;
  control.addEventListener("change", () => change(control.value));
  return control;
}
