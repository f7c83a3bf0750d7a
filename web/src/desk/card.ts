import type { LineProof } from "../engine";
import { button } from "../ui/button";
import { el, refill, replace, type Child } from "../ui/dom";
import { attempt } from "../ui/messages";
import { count } from "../ui/words";
import type { Proofreading } from "./proofreading";

/** One for each digit. */
const MOST_CHOICES = 9;

export interface CardActions {
  step(by: 1 | -1): void;
  /** Settles the current line: as it stands, or with this text. */
  settle(text?: string): void;
  edit(): void;
}

/** `text`, with what differs from `other` marked. */
function compared(text: string, other: string): Child[] {
  const [ours, theirs] = [Array.from(text), Array.from(other)];
  const most = Math.min(ours.length, theirs.length);
  let [start, end] = [0, 0];
  while (start < most && ours[start] === theirs[start]) start++;
  while (start + end < most && ours.at(-1 - end) === theirs.at(-1 - end)) end++;
  const part = (from: number, to?: number) => ours.slice(from, to).join("");
  return [part(0, start), el("mark", {}, part(start, ours.length - end)), part(ours.length - end)];
}

/** The line under the cursor: how it was printed, what is wrong, and what else it may say. */
export class Card {
  private readonly printed = el("div", { class: "strip" });
  private readonly head = el("div", { class: "tools" });
  private readonly heading = el("h2", { "aria-live": "polite" });
  private readonly rest = el("div", { class: "readings" });
  readonly element = el(
    "section",
    {
      class: "card",
      tabindex: 0,
      "aria-label":
        "Doubts. A digit picks a reading, Enter keeps the line, E edits it, and the arrows go on.",
    },
    this.head,
    el("div", { class: "body" }, this.printed, this.rest),
  );
  private choices: string[] = [];

  constructor(private readonly actions: CardActions) {
    this.element.addEventListener("keydown", (event) => {
      const action =
        event.ctrlKey || event.metaKey || event.altKey ? undefined : this.actionOf(event);
      if (!action) return;
      event.preventDefault();
      attempt(action);
    });
  }

  showPrinted(printed: Child): void {
    replace(this.printed, printed);
  }

  show(state: Proofreading, row: number, line: LineProof | undefined, body: string): void {
    const { actions } = this;
    const [doubts, reading] = [state.doubts, line && state.readingOf(line)];
    const index = line ? doubts.indexOf(line) : -1;
    const name = line?.number === undefined ? "" : `Line ${line.number}`;
    const standing =
      index >= 0
        ? `doubt ${index + 1} of ${doubts.length}`
        : doubts.length > 0
          ? `${count(doubts.length, "doubt")} elsewhere`
          : "no doubts left";
    if (this.heading.textContent !== `${name} ${standing}`)
      replace(this.heading, name, " ", el("small", {}, standing));
    this.element.classList.toggle("doubt", index >= 0);
    const step = (label: string, by: 1 | -1) =>
      button(label, () => actions.step(by), {
        icon: by > 0 ? "right" : "left",
        isBare: true,
        disabled: doubts.length === 0,
      });
    refill(this.head, this.heading, step("Previous doubt", -1), step("Next doubt", 1));

    const others = reading ? [...new Set([reading.text, ...reading.alternatives])] : [];
    this.choices = others.filter((text) => text !== body).slice(0, MOST_CHOICES);
    const offer = (key: string, text: Child[], action: () => void) =>
      button([el("kbd", {}, key), el("code", {}, ...text)], action, { class: "reading" });
    const remarks = state.proof.remarks.filter((remark) => remark.row === row);
    const hadFocus = this.rest.contains(document.activeElement);
    replace(
      this.rest,
      ...remarks.map(({ isError, message }) =>
        el("p", { class: isError ? "wrong" : "warning" }, message),
      ),
      index >= 0 && reading && offer("Enter", [body], () => actions.settle()),
      ...this.choices.map((text, at) =>
        offer(String(at + 1), compared(text, body), () => actions.settle(text)),
      ),
      index >= 0 &&
        button([el("kbd", {}, "E"), "None of these: edit the line"], () => actions.edit(), {
          class: "reading",
        }),
    );
    if (hadFocus) this.element.focus();
  }

  private actionOf({ key, code, target }: KeyboardEvent): (() => void) | undefined {
    const { actions } = this;
    // On a French keyboard the digits are shifted.
    const choice = this.choices[Number(/^\d$/.test(key) ? key : code.replace("Digit", "")) - 1];
    if (choice) return () => actions.settle(choice);
    if (key === "Enter" && target === this.element) return () => actions.settle();
    if (key === "ArrowLeft" || key === "ArrowRight")
      return () => actions.step(key === "ArrowLeft" ? -1 : 1);
    return key.toLowerCase() === "e" ? () => actions.edit() : undefined;
  }
}
