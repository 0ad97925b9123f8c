// What was last typed under each kind of puzzle. It lasts as long as the browser's tab, reloads included.
/* exported Drafts */

class Drafts {
  /** @param {Question[]} examples A kind begins with its first. */
  constructor(examples) {
    this.key = `quadrille drafts ${location.pathname}`;
    /** @type {Record<string, Question>} */
    this.byKind = Object.fromEntries(examples.map((example) => /** @type {const} */ ([example.kind, example])).reverse());
    /** @type {Record<string, Question>} Those of an earlier visit in this tab. */
    this.restored = {};
    this.withStorage((storage) => (this.restored = JSON.parse(storage.getItem(this.key) ?? "{}")));
    Object.assign(this.byKind, this.restored);
  }

  /** @param {Question} question */
  keep(question) {
    this.byKind[question.kind] = question;
    this.withStorage((storage) => {
      storage.removeItem(this.key); // If the new ones do not fit, the old must not pass for them.
      storage.setItem(this.key, JSON.stringify(this.byKind));
    });
  }

  /** @param {(storage: Storage) => void} use */
  withStorage(use) {
    try {
      use(sessionStorage);
    } catch {
      // It is full or forbidden, so the drafts last only until a reload.
    }
  }
}
