/** @typedef {{x: number, y: number}} Point */
/** @typedef {{origin: Point, width: number, height: number}} TileWindow */
/** @typedef {{name: string, draw(context: CanvasRenderingContext2D): void}} DrawnPicture */

/** Moves an endless map's window after the view, and keeps the pictures of earlier windows in sight. */
class Explorer {
  static WAIT_MILLISECONDS = 200;
  static MOST_PICTURES = 6;

  /** @type {{picture: DrawnPicture, origin: Point}[]} */
  #earlier = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #loading = false;
  #missingWindow;
  #notice;

  /**
   * @param {() => (() => Promise<void>) | null} missingWindow gives a way to load what the view lacks, or null
   * @param {HTMLElement} notice is shown while a window loads
   */
  constructor(missingWindow, notice) {
    this.#missingWindow = missingWindow;
    this.#notice = notice;
  }

  /**
   * The window of this size around the middle of the view, as "X,Y,WxH". Null while the present one serves.
   * @param {TileWindow} window @param {{left: number, right: number, top: number, bottom: number}} shown
   */
  static windowAround({origin, width, height}, {left, right, top, bottom}) {
    /** @param {number} low @param {number} high @param {number} length */
    const axis = (low, high, length) => {
      const shift = Math.round((low + high - length) / 2);
      return {shift, lacking: Math.abs(shift) > Math.max((length - (high - low)) / 2, 0) + 1};
    };
    const [x, y] = [axis(left, right, width), axis(top, bottom, height)];
    return x.lacking || y.lacking ? `${origin.x + x.shift},${origin.y + y.shift},${width}x${height}` : null;
  }

  /** Call this whenever the view moves. One window loads at a time, and none while the view keeps moving. */
  follow() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      const load = !this.#loading && this.#missingWindow();
      if (!load) return;
      this.#setLoading(true);
      await load();
      this.#setLoading(false);
    }, Explorer.WAIT_MILLISECONDS);
  }

  /** @param {boolean} loading */
  #setLoading(loading) {
    this.#loading = loading;
    this.#notice.hidden = !loading;
  }

  /** @param {DrawnPicture} picture @param {Point} origin */
  remember(picture, origin) {
    this.#earlier = [...this.#earlier.slice(1 - Explorer.MOST_PICTURES), {picture, origin}];
  }

  forget() { this.#earlier = []; }

  /** @param {CanvasRenderingContext2D} context @param {string} name of the picture @param {Point} origin of the present window */
  drawEarlier(context, name, origin) {
    for (const earlier of this.#earlier.filter(({picture}) => picture.name === name)) {
      context.save();
      context.translate(earlier.origin.x - origin.x, earlier.origin.y - origin.y);
      earlier.picture.draw(context);
      context.restore();
    }
  }
}
