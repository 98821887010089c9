// The Table screen: wiring the editor, the questions and the table together.
import { ask, Latest, OUTAGE, server } from "./api.js";
import { Editor } from "./built/editor.js";
import { Changes } from "./changes.js";
import { bringIntoView, byId, detailsAt, isPressed } from "./dom.js";
import { Inquiry } from "./inquiry.js";
import { Params } from "./params.js";
import { Performance } from "./performance.js";
import { startReference } from "./reference.js";
import { Shelf } from "./shelf.js";
import { Steps } from "./steps.js";
import { tour } from "./tour.js";
/** @import { Fault, SharedRun } from "../types" */

const TYPING_PAUSE = 400;

/** @param {string} text */
function notify(text, isWrong = true) {
  byId("notice").textContent = text;
  byId("notice").classList.toggle("wrong", isWrong);
}

export async function startTricks() {
  const { tricks, words, reference } = await ask("library");
  const checks = new Latest();
  let [timer, typing] = [0, 0];

  const editor = new Editor(byId("editor"), { words, reference }, onEdit);
  const subject = () => ({ source: editor.text, settings: params.settings });
  const performance = new Performance(editor, { subject, onError: showError, onRecovery: clearError, onCurious });
  const steps = new Steps(editor, (source) => {
    editor.replace(source);
    onEdit({}, 0);
  });
  const shelf = new Shelf(tricks, editor, { onOpen, notify });
  /** @type {Inquiry} */
  const inquiry = new Inquiry({
    subject,
    name: () => shelf.title,
    onError: showError,
    onFailure: (line) => editor.mark("wrong", line),
    apply: (source) => changes.apply(source),
    preview(source) {
      bringIntoView(byId("stage"));
      performance.watch({ source });
    },
    watch(replay) {
      bringIntoView(byId("stage"));
      performance.watch({ replay });
    },
  });
  /** @type {Changes} */
  const changes = new Changes({
    subject,
    name: () => shelf.name,
    onUndo: () => inquiry.recall(),
    rewrite({ source, settings }) {
      editor.replace(source);
      onEdit(settings);
      detailsAt("script").open ||= !detailsAt("steps").open;
    },
  });
  /** @type {Params} */
  const params = new Params(byId("params"), {
    onChange() {
      forget();
      tryAfterTyping(inquiry.turn);
    },
    onEvery: (param) => inquiry.ask("every", { param }),
  });

  async function onCurious() {
    const { run } = performance;
    performance.isPerforming = false;
    byId("caption").replaceChildren("Working it out…");
    await inquiry.ask("explain", {}, false);
    if (inquiry.result && run && performance.run === run) tour(performance, inquiry.result);
  }

  /** A new value is proved unasked, unless the visitor gets in first. @param {number} turn */
  function tryAfterTyping(turn) {
    clearTimeout(typing);
    typing = setTimeout(() => {
      if (isPressed()) return tryAfterTyping(turn);
      if (performance.isBusy) return;
      performance.watch({ play: false });
      if (inquiry.turn === turn) inquiry.ask("prove", {}, false);
    }, TYPING_PAUSE);
  }

  function onEdit(settings = {}, delay = TYPING_PAUSE) {
    params.settings = { ...settings };
    changed(delay);
    shelf.keep();
  }

  /** @param {{ run?: SharedRun, isOwn: boolean }} opened */
  function onOpen({ run, isOwn }) {
    params.settings = { ...run?.settings };
    // Someone who is sent a trick should see it before its secret.
    detailsAt("steps").open = isOwn && !detailsAt("script").open;
    steps.startAfresh();
    // Waiting for the check would move the buttons from under a finger.
    introduce(shelf.catalogue.get(shelf.name) ?? {});
    changes.show();
    changed(0, run?.replay);
  }

  /** @param {{ title?: string, credit?: string, effect?: string }} trick */
  function introduce({ title, credit, effect }) {
    byId("title").textContent = title ?? shelf.name;
    byId("credit").textContent = credit ?? "";
    byId("effect").textContent = effect ?? "";
  }

  /** @param {Fault} fault */
  function showError({ message, line, column }) {
    const text = line && !detailsAt("steps").open ? `Line ${line}: ${message}` : message;
    editor.mark("wrong", line, column);
    notify(text);
    return text;
  }

  function clearError() {
    editor.mark("wrong");
    notify("");
  }

  function forget() {
    clearTimeout(typing);
    inquiry.forget();
    performance.forget();
    clearError();
  }

  /** @param {number} delay @param {string} [replay] */
  function changed(delay, replay) {
    checks.stop();
    forget();
    clearTimeout(timer);
    timer = setTimeout(async () => {
      steps.refresh();
      const found = await checks.ask("check", { source: editor.text }).catch((fault) => void showError(fault));
      if (found === null) return; // a newer check has taken over
      introduce(found ?? {});
      params.show(found?.params ?? []);
      if (found?.warnings.length) notify(found.warnings.join(" "), false);
      if (performance.isBusy) return;
      if (found && !found.unknowns) performance.watch({ replay, play: Boolean(replay) });
      else performance.scene.clear();
    }, delay);
  }

  const share = (/** @type {string | undefined} */ replay) =>
    shelf.share(replay || Object.keys(params.settings).length ? { replay, settings: params.settings } : undefined);
  byId("link").onclick = () => share(undefined);
  byId("share-run").onclick = () => share(performance.run?.replay);
  byId("watch").onclick = () => performance.watch();
  byId("spectate").onclick = () => performance.spectate();
  server.addEventListener("answer", () => byId("notice").textContent === OUTAGE && clearError());
  startReference(reference);
  shelf.start();
}
