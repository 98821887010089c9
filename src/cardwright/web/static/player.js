// Play, step and scrub through numbered frames.
import { bringIntoView, element } from "./dom.js";

export class Player {
  count = 0;
  frame = 0;
  timer = 0;

  /**
   * `onFrame` is told whether its frame follows straight on, and returns how long to stay on it:
   * for ever, if it will call `play` itself.
   * @param {HTMLElement} root @param {(frame: number, follows: boolean) => number} onFrame
   */
  constructor(root, onFrame) {
    this.onFrame = onFrame;
    this.toggle = element("button", { class: "play", onclick: () => (this.timer ? this.pause() : this.playInView(root)) }, "Play");
    /** @type {HTMLInputElement} */
    this.slider = element("input", {
      type: "range", min: 0, "aria-label": "Step", oninput: () => this.jump(Number(this.slider.value)),
    });
    this.counter = element("span", { class: "quiet" });
    root.className = "player bar";
    root.append(
      this.toggle,
      element("button", { "aria-label": "Step back", onclick: () => this.jump(this.frame - 1) }, "‹"),
      element("button", { "aria-label": "Step forward", onclick: () => this.jump(this.frame + 1, true) }, "›"),
      this.slider,
      this.counter,
    );
  }

  /** @param {number} count */
  load(count, frame = 0) {
    this.count = count;
    this.slider.max = String(Math.max(0, count - 1));
    this.jump(frame);
  }

  /** @param {number} frame */
  jump(frame, follows = false) {
    this.pause();
    this.show(frame, follows && frame < this.count);
  }

  /** @param {HTMLElement} root */
  playInView(root) {
    bringIntoView(root.closest("section") ?? root);
    this.play();
  }

  /** From the next frame, or from the start if there is none. */
  play() {
    const isAtEnd = this.frame >= this.count - 1;
    this.playFrom(isAtEnd ? 0 : this.frame + 1, !isAtEnd);
  }

  /** @param {number} frame */
  playFrom(frame, follows = true) {
    this.pause();
    const stay = this.show(frame, follows);
    if (this.frame >= this.count - 1 || stay === Infinity) return;
    this.toggle.textContent = "Pause";
    this.timer = setTimeout(() => this.playFrom(this.frame + 1), stay);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.toggle.textContent = "Play";
  }

  /** @param {number} frame @param {boolean} follows */
  show(frame, follows) {
    this.frame = Math.max(0, Math.min(frame, this.count - 1));
    this.slider.value = String(this.frame);
    this.counter.textContent = this.count ? `${this.frame + 1} / ${this.count}` : "";
    return this.count ? this.onFrame(this.frame, follows) : 0;
  }
}
