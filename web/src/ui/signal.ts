/** Something that others can listen for. */
export class Signal<Values extends unknown[] = []> {
  private readonly listeners: ((...values: Values) => void)[] = [];

  listen(listener: (...values: Values) => void): void {
    this.listeners.push(listener);
  }

  send(...values: Values): void {
    for (const listener of this.listeners) listener(...values);
  }
}
