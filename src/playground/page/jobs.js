// Runs the library in workers. Each request gets one of its own, so ending it stops any search at once and frees its memory.
/* global byId */
/* exported Job */

/**
 * @typedef {{kind: string, text: string, distinct: boolean, chosen: Chosen}} Question
 * `solve` replies with the subject, up to `limit` solutions and the count; `list` with the solutions, and the count if they
 * are all; `replay` with a recording. Any may reply with a fault, and each ends with `end`.
 * @typedef {Question & {job: "solve" | "list" | "replay", limit?: number}} JobRequest
 * @typedef {(type: "subject" | "solution" | "count" | "recording" | "fault" | "end", json: string) => void} Receiver
 */

/** scripts/playground puts the library in the page, as gzip in base 64. */
async function compileLibrary() {
  const bytes = atob(byId("library").textContent ?? "");
  const packed = new Uint8Array(bytes.length);
  for (let i = 0; i < bytes.length; i++) packed[i] = bytes.charCodeAt(i); // Far quicker than Uint8Array.from.
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

const libraryCode = compileLibrary();
const workerAddress = URL.createObjectURL(new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" }));

/** At most one request at a time. */
class Job {
  /** @param {Receiver} receive */
  constructor(receive) {
    this.receive = receive;
    /** @type {Worker | null} */
    this.worker = null;
  }

  get isRunning() {
    return this.worker !== null;
  }

  /** @param {JobRequest} request */
  start(request) {
    this.stop();
    const worker = new Worker(workerAddress);
    this.worker = worker;
    /** @type {Receiver} */
    const pass = (type, json) => {
      if (this.worker !== worker) return;
      if (type === "end") this.stop();
      this.receive(type, json);
    };
    const fail = (/** @type {{message?: string}} */ error) => {
      pass("fault", JSON.stringify(`this browser cannot run the solver: ${error.message ?? "its worker did not start"}`));
      pass("end", "null");
    };
    worker.onmessage = ({ data }) => pass(data.type, data.json);
    worker.onerror = fail;
    libraryCode.then((code) => worker.postMessage({ code, request })).catch(fail);
  }

  stop() {
    this.worker?.terminate();
    this.worker = null;
  }
}
