// The playground: ties the text, the grid, the answers, the replay and the address together.
/* global html, byId, grouped, copyWith, Player, connectControls, showRecording, closingSentences, Job, GridEditor, Answers, Choices, Drafts */
/* global FURTHEST_SOLUTION, isFromLaterRelease, stateFromAddress, addressOf */

/** How long typing must pause before a search starts, and the state before it goes into the address. */
const SETTLING_TIME = 200;
/** The most by which one key changes the length of a text. */
const KEYSTROKE = 2;

class Playground {
  /** @param {Question[]} examples */
  constructor(examples) {
    this.text = /** @type {HTMLTextAreaElement} */ (byId("text"));
    this.distinct = /** @type {HTMLInputElement} */ (byId("distinct"));
    this.kind = "sudoku";
    this.choices = new Choices(this.kind);
    /** Whether the choices were made for this very text, by a button or by the grid. Another text then ends them. */
    this.choicesFitTheText = false;
    this.drafts = new Drafts(examples);
    /** @type {Answers | null} Of the present text; none while it is being typed. */
    this.answers = null;
    /** @type {Answers | null} The latest whose puzzle the grid has shown. */
    this.inGrid = null;
    /** @type {number | null} Where the replay opens. */
    this.firstStep = null;
    this.timers = { solve: 0, address: 0, frame: 0 };
    this.editor = new GridEditor(byId("editor"), (text) => this.editInGrid(text), (text) => this.open({ ...this.question, text, chosen: this.lastingChoices }));
    this.player = new Player(() => this.remember(), () => this.showLink());
    this.recorder = new Job((type, json) => this.receiveRecording(type, json));
  }

  /** @returns {Question} */
  get question() {
    return { kind: this.kind, text: this.text.value, distinct: this.distinct.checked, chosen: this.choices.chosen };
  }

  /** Those that hold for another text too. */
  get lastingChoices() {
    return this.choicesFitTheText ? {} : this.choices.chosen;
  }

  /** @returns {PageState} */
  get state() {
    const step = byId("replay").hidden ? this.firstStep : this.player.step;
    return { ...this.question, solution: this.answers?.wanted ?? 0, step };
  }

  /** @param {Question & Partial<PageState>} state */
  load({ kind, text, distinct, chosen = {}, solution = 0, step = null }) {
    this.kind = kind;
    this.text.value = text;
    this.choices = new Choices(kind);
    this.choices.chosen = chosen;
    this.choicesFitTheText = true;
    this.distinct.checked = distinct;
    byId("kinds").querySelectorAll("input").forEach((choice) => (choice.checked = choice.value === kind));
    document.querySelectorAll("[data-kind]").forEach((part) => part.toggleAttribute("hidden", part.getAttribute("data-kind") !== kind));
    byId("choices").hidden = this.choices.fields.size === 0;
    this.editor.lock(true);
    this.solve(solution);
    if (step !== null) this.replay(step);
    this.writeAddress();
  }

  /** @param {Question} question In place of what was typed, which the browser's Back button brings back. */
  open(question) {
    this.writeAddress();
    history.pushState(null, "");
    this.load(question);
  }

  /** @param {string} text Of the grid that is shown. @returns {Question} With the choices that make it read as that grid. */
  questionInGrid(text) {
    const { box, rules, regions, grids, symbols } = this.inGrid?.question.chosen ?? {};
    const alphabet = this.editor.symbols.join("");
    const isDoubtful = !"123456789".startsWith(alphabet) && alphabet.length === this.editor.symbols.length;
    return { ...this.question, text, chosen: { box, rules, regions, grids, symbols: isDoubtful ? alphabet : symbols } };
  }

  /** @param {string} text */
  editInGrid(text) {
    this.choicesFitTheText ||= Object.keys(this.choices.chosen).length === 0;
    this.text.value = text;
    this.choices.chosen = this.questionInGrid(text).chosen;
    this.edited();
  }

  /** @param {boolean} isEmptied The way out of a locked grid: its own text takes the place of what was typed. */
  returnToGrid(isEmptied) {
    this.open(this.questionInGrid(this.editor.text(isEmptied) || ".........\n".repeat(9)));
    this.editor.fields[0]?.focus();
  }

  edited() {
    this.drafts.keep(this.question);
    this.forget();
    this.timers.solve = setTimeout(() => this.solve(), SETTLING_TIME);
  }

  /** Drops all that belongs to an earlier text. */
  forget() {
    clearTimeout(this.timers.solve);
    this.answers?.stop();
    this.answers = this.firstStep = null;
    this.recorder.stop();
    this.player.pauseAt(0);
    byId("search").hidden = byId("replay").hidden = byId("shared").hidden = byId("later").hidden = true;
    document.body.dataset.state = "busy";
  }

  solve(solution = 0) {
    this.drafts.keep(this.question);
    this.forget();
    this.answers = new Answers(this.question, solution, () => this.changed());
    this.changed();
  }

  stop() {
    this.answers?.stop();
    if (this.recorder.isRunning) {
      byId("pruning").textContent = "The recording was stopped.";
      this.firstStep = null;
    }
    this.recorder.stop();
    this.changed();
  }

  /** @param {number} step */
  replay(step) {
    this.firstStep = step;
    this.player.pauseAt(0);
    byId("search").hidden = false;
    byId("replay").hidden = true;
    byId("pruning").textContent = "Recording the searches…";
    this.recorder.start({ ...this.question, job: "replay" });
    this.changed();
  }

  /** @type {Receiver} */
  receiveRecording(type, json) {
    if (type === "fault") byId("pruning").textContent = JSON.parse(json);
    if (type === "recording") {
      const recording = /** @type {Recording} */ (JSON.parse(json));
      byId("replay").hidden = false;
      showRecording(this.player, recording);
      this.player.pauseAt(this.firstStep ?? 0);
      byId("pruning").textContent = closingSentences(recording.traces, this.player.panels[0].replay.problem)[0];
      if (document.activeElement === byId("watch") || document.activeElement === document.body) {
        byId("play").focus({ preventScroll: true });
        byId("search").scrollIntoView();
      }
    }
    this.changed();
  }

  /** Replies may come by the thousand, so the page is drawn once a frame at most. */
  changed() {
    cancelAnimationFrame(this.timers.frame);
    this.timers.frame = requestAnimationFrame(() => this.draw());
    this.remember();
  }

  draw() {
    if (!this.answers) return;
    const { subject, isRunning, fault } = this.answers;
    this.answers.draw(this.choices);
    this.drawOffers(this.answers);
    if (subject?.grid && this.answers !== this.inGrid) {
      this.inGrid = this.answers;
      this.editor.show(subject.grid, subject.clashing ?? []);
      this.editor.lock(!subject.isWholeText);
    }
    if (subject || fault) {
      byId("locked").hidden = this.editor.fields[0]?.readOnly === false;
      byId("locked").classList.toggle("over", !subject); // Mistakes come and go as one types, and must not move the text.
      byId("why-locked").textContent = subject ? "The text holds more than this grid shows, so the grid is locked." : "The text cannot be read. Mend it, or:";
      byId("keep-grid").hidden = this.inGrid === null;
    }
    const isBusy = isRunning || this.recorder.isRunning;
    document.body.dataset.state = isBusy ? "busy" : "idle";
    byId("stop").setAttribute("aria-disabled", String(!isBusy));
  }

  /** @param {Answers} answers A button for each choice that its messages propose. */
  drawOffers({ fault, warnings }) {
    const offers = this.choices.offersIn(`${fault}\n${warnings}`);
    if (fault && Object.keys(this.choices.chosen).length > 0) offers.push({ label: "Clear the choices", chosen: {} });
    if (byId("offers").textContent === offers.map(({ label }) => label).join("")) return; // Or one would lose the focus.
    byId("offers").replaceChildren(...offers.map(({ label, chosen }) => {
      const button = html("button", { type: "button" }, [label]);
      button.addEventListener("click", () => {
        this.open({ ...this.question, chosen });
        this.text.focus({ preventScroll: true });
      });
      return button;
    }));
  }

  /** Browsers ration changes to the address, so it waits for a pause. */
  remember() {
    this.showLink();
    clearTimeout(this.timers.address);
    this.timers.address = setTimeout(() => this.writeAddress(), SETTLING_TIME);
  }

  writeAddress() {
    history.replaceState(this.state, "", addressOf(this.state) ?? "#");
  }

  /** Once it is on show, the link follows the solution and the step. */
  showLink() {
    if (byId("shared").hidden) return;
    const address = addressOf(this.state);
    const field = /** @type {HTMLInputElement} */ (byId("link"));
    field.hidden = address === null;
    if (field.value !== address) field.value = address ?? "";
    const notes = [
      this.state.solution >= FURTHEST_SOLUTION && `A link reaches only the first ${grouped(FURTHEST_SOLUTION)} solutions.`,
      location.protocol === "file:" && "This page is a file on your disk, so send that too. The part from # on works with any copy of it.",
    ];
    byId("link-note").textContent = address === null ? "This puzzle is too long for a link. Send its text." : notes.filter(Boolean).join(" ");
  }

  share() {
    byId("shared").hidden = false;
    this.showLink();
    const address = addressOf(this.state);
    if (address !== null) copyWith(byId("share"), address);
  }
}

/** @param {Element} holder @returns {Question} */
function exampleIn(holder) {
  return { kind: holder.getAttribute("data-kind-of") ?? "", text: holder.textContent ?? "", distinct: false, chosen: {} };
}

function startPlayground() {
  const holders = Array.from(document.querySelectorAll("[data-example]"));
  const page = new Playground(holders.map(exampleIn));
  for (const holder of holders) {
    const button = html("button", { type: "button" }, [holder.getAttribute("data-example") ?? ""]);
    button.addEventListener("click", () => page.open(exampleIn(holder)));
    byId("examples").append(button);
  }
  byId("kinds").querySelectorAll("input").forEach((choice) => choice.addEventListener("change", () => page.open(page.drafts.byKind[choice.value])));
  page.text.addEventListener("input", (event) => {
    const isPasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
    const isAnotherText = isPasted || Math.abs(page.text.value.length - page.drafts.byKind[page.kind].text.length) > KEYSTROKE;
    if (isAnotherText) page.choices.chosen = page.lastingChoices;
    page.editor.lock(true);
    page.edited();
  });
  byId("choices").addEventListener("input", () => {
    page.choicesFitTheText = false;
    page.editor.lock(true);
    page.edited();
  });
  page.distinct.addEventListener("change", () => page.solve());
  const buttons = {
    solve: () => page.solve(),
    stop: () => page.stop(),
    watch: () => page.replay(0),
    share: () => page.share(),
    previous: () => page.answers?.step(-1),
    next: () => page.answers?.step(1),
    "keep-grid": () => page.returnToGrid(false),
    "empty-grid": () => page.returnToGrid(true),
  };
  for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
  connectControls(page.player, byId("replay"));
  for (const type of ["click", "keyup", "change"]) byId("replay").addEventListener(type, () => page.remember());

  const followAddress = () => {
    const isLater = isFromLaterRelease();
    page.load(history.state ?? stateFromAddress() ?? exampleIn(byId("opening")));
    byId("later").hidden = !isLater;
  };
  addEventListener("popstate", followAddress);
  // After a reload, the draft has the last keystrokes, which the address may lack.
  const draft = page.drafts.restored[history.state?.kind];
  if (draft && draft.text !== history.state.text) history.pushState(draft, "");
  followAddress();
}

startPlayground();
