import type { Offer } from "../engine";
import { button, choice } from "./button";
import { el, type Child } from "./dom";
import { Cancelled, raiseMessages } from "./messages";

/** Shows a modal dialog, which leaves the page when it is closed. */
export function dialog(title: string, ...content: Child[]): HTMLDialogElement {
  const close = (): void => box.close();
  const box = el(
    "dialog",
    { "aria-label": title },
    el("header", {}, el("h2", {}, title), button("Close", close, { icon: "close", isBare: true })),
    el("div", { class: "content" }, ...content),
  );
  box.addEventListener("close", () => {
    box.remove();
    raiseMessages();
  });
  box.addEventListener("pointerdown", (event) => {
    if (event.target === box && !("lasting" in box.dataset)) close();
  });
  document.body.append(box);
  box.showModal();
  raiseMessages();
  return box;
}

/** A dialog whose content can give an answer. Closing it cancels whatever has asked. */
export function ask<T>(
  title: string,
  content: (answer: (value: T) => void) => Child[],
): Promise<T> {
  return new Promise((resolve, reject) => {
    const answer = (value: T) => {
      resolve(value);
      box.close();
    };
    const box = dialog(title, ...content(answer));
    box.addEventListener("close", () => reject(new Cancelled()));
  });
}

export function choose(title: string, offers: Offer[]): Promise<string> {
  return ask(title, (answer) => {
    const choices = offers.map(({ id, name, detail }) => choice(name, detail, () => answer(id)));
    choices[0]?.setAttribute("autofocus", "");
    return [el("ul", { class: "list" }, ...choices.map((control) => el("li", {}, control)))];
  });
}

/** Goes on only if the user agrees. */
export async function confirm(question: string, consequence: string, verb: string): Promise<void> {
  await ask<true>(question, (answer) => [
    el("p", {}, consequence),
    el(
      "div",
      { class: "row" },
      button(verb, () => answer(true), { class: "danger" }),
    ),
  ]);
}
