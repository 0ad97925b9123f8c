// The functions of worker.hpp that the library calls. Emscripten copies each into its loader, so each stands alone.
/* global addToLibrary, UTF8ToString, stringToNewUTF8 */

addToLibrary({
  /** @param {number} type @param {number} json */
  send_reply(type, json) {
    postMessage({ type: UTF8ToString(type), json: UTF8ToString(json) });
  },

  /** @param {number} text @param {number} size @param {number} inOneCase */
  browser_normalised(text, size, inOneCase) {
    const normal = UTF8ToString(text, size).normalize("NFKC");
    return stringToNewUTF8(inOneCase ? normal.toLowerCase() : normal);
  },
});
