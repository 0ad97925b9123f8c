// The choices of how to read a text. Each field is named as the program's option is, and the library's messages use that name.
/* global byId */
/* exported Choices */

/** @typedef {Record<string, string>} Chosen The fields that are not empty, by name. */

const ALL_SYMBOLS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** An option in a message, and the values that may be proposed for it. */
const OPTION_IN_A_MESSAGE = /(?<=^| )--([a-z-]+)(?= (\w+)(?: or (\w+))?|)/g;

/** @param {string} ranges As in 1-9A-G. */
function alphabetOf(ranges) {
  return ranges.replace(/(.)-(.)/g, (_, first, last) => ALL_SYMBOLS.slice(ALL_SYMBOLS.indexOf(first), ALL_SYMBOLS.indexOf(last) + 1));
}

/** Those of one kind of puzzle. */
class Choices {
  /** @param {string} kind */
  constructor(kind) {
    const fields = /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */ (byId("choices").querySelectorAll(`[data-kind=${kind}] [name]`));
    this.fields = new Map(Array.from(fields, (field) => [field.name, field]));
  }

  /** @returns {Chosen} */
  get chosen() {
    return Object.fromEntries([...this.fields].map(([name, { value }]) => [name, value.trim()]).filter(([, value]) => value));
  }

  set chosen(chosen) {
    for (const [name, field] of this.fields) field.value = chosen[name] ?? "";
    this.reveal();
  }

  /** No choice bears on the answer unseen. */
  reveal() {
    if (Object.keys(this.chosen).length > 0) byId("choices").toggleAttribute("open", true);
  }

  /** @param {string} name */
  labelOf(name) {
    return this.fields.get(name)?.labels?.[0].firstChild?.textContent?.trim();
  }

  /** @param {string} message It names fields in place of options, and their panel opens. */
  reword(message) {
    return message.replace(OPTION_IN_A_MESSAGE, (option, name) => {
      if (!this.fields.has(name)) return option;
      byId("choices").toggleAttribute("open", true);
      return `“${this.labelOf(name)}”`;
    });
  }

  /** @param {string} message @returns {{label: string, chosen: Chosen}[]} The values that it proposes. */
  offersIn(message) {
    const alphabets = /the symbols could be (.*?);/.exec(message)?.[1].split(" or ").map((ranges) => ["symbols", alphabetOf(ranges)]);
    const proposed = [...message.matchAll(OPTION_IN_A_MESSAGE)].flatMap(([, name, ...values]) => values.filter(Boolean).map((value) => [name, value]));
    const fits = (/** @type {string[]} */ [name, value]) => {
      const field = this.fields.get(name);
      return field instanceof HTMLSelectElement ? Array.from(field.options).some((option) => option.value === value) : /^([\dA-Zx]+|samurai)$/.test(value) && field;
    };
    return (alphabets ?? proposed).filter(fits).map(([name, value]) => ({ label: `${this.labelOf(name)}: ${value}`, chosen: { ...this.chosen, [name]: value } }));
  }
}
