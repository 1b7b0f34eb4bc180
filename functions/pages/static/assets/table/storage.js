// What this device keeps for one table. The token is no part of the name, so a new card finds the same hands.

export class TableStorage {
  // Whatever the browser refused to store. It lasts only as long as the page.
  #loose = new Map();

  constructor(tournament, table) {
    this.prefix = `spadeboard-table:${tournament}:${table}:`;
  }

  isLoose(name) {
    return this.#loose.has(name);
  }

  get(name) {
    try {
      return JSON.parse(this.#loose.get(name) ?? localStorage.getItem(this.prefix + name));
    } catch {
      return null;
    }
  }

  put(name, value) {
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(this.prefix + name, text);
      this.#loose.delete(name);
    } catch {
      this.#loose.set(name, text);
    }
  }

  remove(name) {
    this.#loose.delete(name);
    if (this.#storedNames().includes(name)) localStorage.removeItem(this.prefix + name);
  }

  names() {
    return [...new Set([...this.#storedNames(), ...this.#loose.keys()])];
  }

  #storedNames() {
    try {
      const ours = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      return ours.map((key) => key.slice(this.prefix.length));
    } catch {
      return [];
    }
  }
}
