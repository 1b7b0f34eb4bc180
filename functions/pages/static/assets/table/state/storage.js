// What this device keeps, by table. The token is no part of a name, so a new card finds the same hands.

const NAME = /^spadeboard-table:(.+):(\d+):(entry:.+)$/;

const fullName = ({ tournament, table }, name) => `spadeboard-table:${tournament}:${table}:${name}`;

/** A `place` is { tournament, table }. */
export class DeviceStorage {
  // Whatever the browser refused to store. It lasts only as long as the page.
  #inMemory = new Map();
  #open;

  /** `open` gives `localStorage`, which a browser may refuse even to name. */
  constructor(open) {
    this.#open = open;
  }

  isOnlyInMemory(place, name) {
    return this.#inMemory.has(fullName(place, name));
  }

  get(place, name) {
    const full = fullName(place, name);
    try {
      return JSON.parse(this.#inMemory.get(full) ?? this.#open().getItem(full));
    } catch {
      return null;
    }
  }

  put(place, name, value) {
    const [full, text] = [fullName(place, name), JSON.stringify(value)];
    try {
      this.#open().setItem(full, text);
      this.#inMemory.delete(full);
    } catch {
      this.#inMemory.set(full, text);
    }
  }

  remove(place, name) {
    const full = fullName(place, name);
    this.#inMemory.delete(full);
    if (this.#storedNames().includes(full)) this.#open().removeItem(full);
  }

  /** The [place, name] of every table's outbox entries. */
  entryNames() {
    return [...new Set([...this.#storedNames(), ...this.#inMemory.keys()])]
      .map((full) => NAME.exec(full))
      .filter(Boolean)
      .map(([, tournament, table, name]) => [{ tournament, table: Number(table) }, name]);
  }

  #storedNames() {
    try {
      return Object.keys(this.#open());
    } catch {
      return [];
    }
  }
}
