// A run on the table: the cards, the lit line, its caption, and the spectator's turn.
import { Latest } from "./api.js";
import { onSingleClick, pose } from "./asking.js";
import { caption } from "./caption.js";
import { bringIntoView, byId, detailsAt, element, inputAt, paragraph, selectAt } from "./dom.js";
import { Player } from "./player.js";
import { Scene } from "./scene.js";
/** @import { Editor } from "./editor.js" */
/** @import { Fault, Formulas, Piles, Question, Run, Step, Subject } from "../types" */

/** @param {Step} step @param {number[]} turnedUp @returns {Piles} */
const tableAt = ({ piles, held }, turnedUp = []) => Object.fromEntries(
  Object.entries({ ...piles, "(held)": held }).map(([name, cards]) =>
    [name, cards.map((one) => (turnedUp.includes(one.id) ? { ...one, face_up: true } : one))]));

/** @param {Step} step @param {boolean} isXray */
const lookAt = ({ lays, sealed }, isXray) =>
  ({ lays, sealed, uncounted: !isXray && byId("tricks-screen").classList.contains("performing") });

const MOST_OPEN = 6;
/** @type {Question} */
const REMEMBER = {
  line: 0, statement: "", sentence: "Remember it.", options: [{ label: "I have it", answer: "" }], random: null, shows: [],
};

/** The last step before the cards lie as they end. @param {Step[]} steps */
const lastMove = (steps) => steps.findLastIndex((step) => JSON.stringify(step.piles) !== JSON.stringify(steps.at(-1)?.piles));

/** The cards that are shown at a step. At the end, so is what was shown since the last move.
 * @param {Run} run @param {number} frame */
function shownAt({ steps, called, asking, staged }, frame) {
  const { names, shows, noticed, revealed } = steps[frame];
  const now = [...shows, ...noticed.map((name) => names[name])];
  if (staged) {
    // What was last revealed stays in the light for the patter that follows it.
    const last = steps.findLast((step, i) => i <= frame && (step.shows.length || step.events.length));
    return now.length ? now : (last?.shows ?? []).filter((id) => revealed.includes(id));
  }
  if (frame < steps.length - 1 || asking) return now;
  const theirs = Object.keys(called).flatMap((name) => names[name] ?? []);
  return [...new Set([...theirs, ...steps.slice(lastMove(steps) + 1).flatMap((step) => step.shows)])];
}

export class Performance {
  /** @type {Run | null} */
  run = null;
  /** @type {Formulas[] | null} Fetched when X-ray first needs them. */
  formulas = null;
  /** @type {string[]} The replay token from before each of the spectator's choices. */
  earlier = [];
  isBusy = false;
  hasFailed = false;
  runs = new Latest();
  explanations = new Latest();
  scene = new Scene(byId("table"));
  player = new Player(byId("player"), (frame, follows) => this.show(frame, follows));

  /**
   * @param {Editor} editor
   * @param {{ subject: () => Subject, onError: (fault: Fault) => string, onRecovery: () => void, onCurious: () => void }} owner
   */
  constructor(editor, owner) {
    this.editor = editor;
    this.owner = owner;
    byId("take-back").onclick = () => this.goTo({ replay: this.earlier.at(-1) }, this.earlier.slice(0, -1));
    byId("leave").onclick = () => this.watch({ play: false });
    byId("xray").onchange = byId("spread").onchange = () => {
      byId("table").classList.toggle("xray", this.isXray);
      this.scene.isAllSpread = this.isXray || inputAt("spread").checked;
      this.scene.felt.startAfresh();
      this.show(this.player.frame, false);
    };
  }

  get isXray() {
    return inputAt("xray").checked;
  }

  /** While a trick is done on someone, the table has the screen to itself. @param {boolean} isOn */
  set isPerforming(isOn) {
    byId("tricks-screen").classList.toggle("performing", isOn);
  }

  // The script has changed, so the run on the table is no longer its own.
  forget() {
    this.isPerforming = false;
    this.runs.stop();
    this.explanations.stop();
    this.scene.stop();
    Object.assign(this, { run: null, formulas: null, isBusy: false, hasFailed: false });
    this.remember([]);
    byId("share-run").hidden = byId("asking").hidden = true;
    this.player.load(0);
    this.scene.felt.show(this.scene.felt.last[0], { ...this.scene.felt.last[1], offered: undefined });
    this.editor.mark("current");
    byId("caption").replaceChildren();
  }

  /** A `source` is played in place of the trick on the page.
   * @param {{ replay?: string, play?: boolean, source?: string }} how */
  async watch({ replay, play = true, source } = {}) {
    const run = await this.fetch("run", source ? { source, settings: {} } : { replay });
    if (!run) return;
    this.isPerforming = false;
    this.remember([]);
    this.scene.felt.startAfresh();
    this.player.load(run.steps.length, run.steps.findIndex((step) => Object.values(step.piles).flat().length));
    if (play) this.player.playFrom(this.player.frame, false);
  }

  spectate() {
    // Whoever has the script open is trying it out, and needs to see it.
    this.isPerforming = !(detailsAt("script").open || this.isXray);
    bringIntoView(byId("stage"));
    this.scene.felt.startAfresh();
    return this.goTo({ replay: "r1" }, [], 0);
  }

  /** @param {string} answer */
  answer(answer) {
    if (!this.run) return;
    const { replay, steps } = this.run;
    return this.goTo({ replay, answer }, [...this.earlier, replay], steps.length);
  }

  /** Plays from the step `next`, or else jumps to the question.
   * @param {object} choices @param {string[]} earlier */
  async goTo(choices, earlier, next = Infinity) {
    const run = await this.fetch("spectate", choices);
    if (!run) return;
    this.remember(earlier);
    const count = run.steps.length;
    this.player.load(count, Math.min(next - 1, count - 1));
    if (next < count) this.player.playFrom(next);
    if (count) return;
    this.scene.clear();
    byId("caption").replaceChildren();
    this.ask(run.asking);
  }

  /** @param {string[]} earlier */
  remember(earlier) {
    this.earlier = earlier;
    byId("take-back").hidden = !earlier.length;
  }

  /** @param {string} job @param {object} given @returns {Promise<Run | null>} */
  async fetch(job, given) {
    this.isBusy = true;
    const wait = (/** @type {string} */ words) => byId("caption").replaceChildren(words);
    const slow = setTimeout(() => byId("caption").textContent || wait("Laying out the cards…"), 400);
    const run = await this.runs.ask(job, { ...this.owner.subject(), ...given }, wait).catch((error) => {
      this.hasFailed = true;
      if (!this.run) this.scene.clear();
      // The spectator is looking at the table, and the script may be far away.
      byId("caption").replaceChildren(paragraph(this.owner.onError(error), "notice wrong"));
    });
    clearTimeout(slow);
    if (!run) return null;
    if (this.hasFailed) this.owner.onRecovery();
    Object.assign(this, { run, hasFailed: false });
    byId("share-run").hidden = Boolean(run.asking);
    return run;
  }

  async fetchFormulas() {
    this.formulas = [];
    const found = await this.explanations.ask("explain", this.owner.subject()).catch(() => null);
    if (!found) return;
    this.formulas = found.formulas;
    this.describe(this.player.frame, !this.scene.timers.length);
  }

  /** Returns how many milliseconds the step deserves. @param {number} frame @param {boolean} follows */
  show(frame, follows) {
    const { run } = this;
    const step = run?.steps[frame];
    if (!run || !step) return 0;
    const { steps, called, labels } = run;
    const pace = Number(selectAt("pace").value);
    const isLast = frame === steps.length - 1;
    const isHidden = step.role === "beforehand" && !this.isXray;
    if (isHidden && steps[frame + 1]?.role === "beforehand") return 0;
    const mustRemember = "asking" in run && step.waits && !isLast;
    const question = isLast ? run.asking : null;
    const names = Object.entries(step.names).filter(([name]) => this.isXray || name in called).reverse();
    const tags = new Map(names.map(([name, id]) => [id, this.isXray ? name : called[name]]));
    const shown = shownAt(run, frame), seen = [...shown, ...step.revealed];
    // Turning a card up to show it would spoil an ending that is about the way they face.
    const peeked = run.facings && !run.asking && frame > lastMove(steps) && !step.noticed.length ? seen : [];
    const turned = peeked.length ? [] : seen;
    const few = shown.length > MOST_OPEN ? [] : shown;
    const offered = new Map(question?.options.flatMap(({ cards = [], answer }) =>
      cards.map((card) => [card, onSingleClick(() => this.answer(answer))])));
    const look = { ...lookAt(step, this.isXray), tags, labels, opened: isLast && !question };

    this.editor.mark("current", step.line);
    this.describe(frame, false);
    this.ask(null);
    const events = follows && frame && !isHidden ? step.events : [];
    const before = steps[frame - 1] ?? step;
    const acting = this.scene.act(tableAt(before, before.revealed), events, tableAt(step, step.revealed), look, pace, () => {
      const table = tableAt(step, [...turned, ...(question?.shows ?? [])]);
      this.scene.show(table, { ...look, open: few, lit: run.staged ? few : [], peeked, offered }, pace);
      if (isLast) this.describe(frame, true);
      if (mustRemember) this.pose(REMEMBER, () => this.player.play());
      else this.ask(question);
    });
    if (mustRemember) return Infinity;
    if (step.secret && !this.isXray) return 0;
    // Patter and faces are given time to be taken in, however quick the moves are.
    const words = (step.said ?? step.seen).split(" ").length;
    const reading = step.said ? words * Math.max(pace / 6, 140) : pace * Math.max(0.6, words / 10);
    return Math.max(acting + pace / 3, reading, step.shows.length + step.noticed.length ? 600 + pace : 0);
  }

  /** @param {number} frame @param {boolean} isSettled */
  describe(frame, isSettled) {
    if (!this.run?.steps.length) return;
    if (this.isXray && !this.formulas) this.fetchFormulas();
    const isEnd = isSettled && frame === this.run.steps.length - 1 && !this.run.asking;
    const how = element("button", { class: "primary", onclick: () => this.owner.onCurious() }, "How does it work?");
    byId("caption").replaceChildren(...caption(this.run, frame, this.isXray ? this.formulas : null, isEnd ? how : null));
  }

  /** The table at one step, with these cards seen and in the light. @param {number} frame @param {number[]} lit */
  light(frame, lit) {
    const step = this.run?.steps[frame];
    if (!this.run || !step) return;
    this.player.jump(frame);
    const look = { ...lookAt(step, true), labels: this.run.labels, opened: true, open: lit.length > MOST_OPEN ? [] : lit };
    this.scene.show(tableAt(step), { ...look, lit: look.open, peeked: lit }, Number(selectAt("pace").value));
  }

  /** @param {Question | null | undefined} question */
  ask(question) {
    // The keyboard must not be left on a button that is gone.
    if (byId("asking").contains(document.activeElement)) byId("caption").focus({ preventScroll: true });
    byId("asking").hidden = true;
    if (!question) return;
    this.pose(question, (answer) => this.answer(answer));
    this.editor.mark("current", question.line);
  }

  /** @param {Question} question @param {(answer: string) => unknown} reply */
  pose(question, reply) {
    byId("asking").hidden = false;
    pose(byId("asking"), question, reply);
  }
}
