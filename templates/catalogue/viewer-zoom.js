// Enlarges and moves the picture in the full screen, by wheel, mouse and fingers.

/** @typedef {{x: number, y: number}} Point In pixels from the middle of the stage. */

/** A picture can be enlarged until each of its pixels is this wide. */
const WIDEST_PIXEL = 2;
/** How much a double click enlarges. Even a small picture can be enlarged this much. */
const CLOSE_UP = 3;

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Zoom {
  /** 1 when the whole picture just fits. */
  #scale = 1;
  /** @type {Point} Where the middle of the picture is. */
  #middle = { x: 0, y: 0 };
  #picture = { width: 1, aspect: 1 };
  /** @type {Map<number, Point>} The fingers, or the mouse, that hold the picture. */
  #pointers = new Map();

  /**
   * @param {HTMLElement} stage
   * @param {() => void} onChange
   */
  constructor(stage, onChange) {
    this.stage = stage;
    this.onChange = onChange;
    new ResizeObserver(() => stage.clientWidth && this.by(1)).observe(stage);
    stage.addEventListener("wheel", (event) => this.#roll(event), { passive: false });
    stage.addEventListener("dblclick", (event) =>
      this.isEnlarged ? this.fit() : this.by(CLOSE_UP, this.#pointOf(event)),
    );
    stage.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      stage.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, this.#pointOf(event));
    });
    stage.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
      stage.addEventListener(end, (event) => this.#pointers.delete(event.pointerId));
    }
  }

  get isEnlarged() {
    return this.#scale > 1.001;
  }

  get canEnlarge() {
    return this.#scale < this.#mostScale;
  }

  get #fittedWidth() {
    return Math.min(this.stage.clientWidth, this.stage.clientHeight * this.#picture.aspect);
  }

  get #mostScale() {
    return Math.max(CLOSE_UP, (this.#picture.width * WIDEST_PIXEL) / this.#fittedWidth);
  }

  /**
   * Shows the whole of a new picture.
   * @param {number} width That of its largest copy.
   * @param {number} aspect Its width divided by its height.
   */
  start(width, aspect) {
    this.#picture = { width, aspect };
    this.#pointers.clear();
    this.fit();
  }

  fit() {
    this.by(0);
  }

  /**
   * @param {number} factor
   * @param {Point} around What is at this point stays there.
   */
  by(factor, around = { x: 0, y: 0 }) {
    const scale = clamp(this.#scale * factor, 1, this.#mostScale);
    const growth = scale / this.#scale - 1;
    this.#scale = scale;
    this.pan((this.#middle.x - around.x) * growth, (this.#middle.y - around.y) * growth);
  }

  /**
   * Moves the picture, but no edge of it further than the edge of the stage.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const { stage } = this;
    const width = this.#fittedWidth * this.#scale;
    const spareX = Math.max(0, width - stage.clientWidth) / 2;
    const spareY = Math.max(0, width / this.#picture.aspect - stage.clientHeight) / 2;
    const x = clamp(this.#middle.x + right, -spareX, spareX);
    const y = clamp(this.#middle.y + down, -spareY, spareY);
    this.#middle = { x, y };
    stage.style.setProperty("--view", `translate(${x}px, ${y}px) scale(${this.#scale})`);
    stage.classList.toggle("enlarged", this.isEnlarged);
    this.onChange();
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    const { x, y, width, height } = this.stage.getBoundingClientRect();
    return { x: clientX - x - width / 2, y: clientY - y - height / 2 };
  }

  /** @param {WheelEvent} event */
  #roll(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as a wheel with Ctrl, in much smaller steps.
    const effort = clamp(pixels * (event.ctrlKey ? 4 : 1), -150, 150);
    this.by(2 ** (-effort / 300), this.#pointOf(event));
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [from, to] = [this.#pointers.get(event.pointerId), this.#pointOf(event)];
    if (!from) return;
    this.#pointers.set(event.pointerId, to);
    const other = [...this.#pointers.values()].find((point) => point !== to);
    if (!other) return this.pan(to.x - from.x, to.y - from.y);
    const [before, after] = [from, to].map(({ x, y }) => Math.hypot(x - other.x, y - other.y) || 1);
    this.by(after / before, { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 });
    this.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
  }
}
