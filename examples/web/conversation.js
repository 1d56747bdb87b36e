// The lines of the chat, which outlast a session and a reload. Whatever comes from the network is put in as text, never as markup.

/** @typedef {{ id: number, name: string }} Speaker */
/** @typedef {{ style: string, by: Speaker | null, text: string, remark: string }} Line */
/** @typedef {{ lines: Line[], dropped: number }} Saved */

const MAX_LINES = 1000;
const MAX_LINE_CHARS = 65_536;
/** Well within what a tab may keep in sessionStorage. */
const MAX_CHARS = 500_000;
const GOLDEN_ANGLE = 137.5;
const PENDING = "message own pending";

/** @param {string} id */
export const $ = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} tag @param {string} className */
export function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** @param {Speaker} speaker */
export function nameOf(speaker) {
  const name = element("bdi", "name", speaker.name);
  name.style.setProperty("--hue", String((speaker.id * GOLDEN_ANGLE) % 360));
  return name;
}

export class Conversation {
  /** @type {Map<Line, HTMLElement>} */
  #rows = new Map();
  #chars = 0;
  #dropped = 0;

  /** @param {Speaker} by @param {string} text @param {boolean} own */
  said(by, text, own) {
    const waiting = own ? this.#pending()[0] : undefined;
    if (waiting) this.#remove(waiting);
    this.#add(own ? "message own" : "message", by, text);
  }

  /** Shows a line until it comes back from the router, at its place among the others'. @param {Speaker} by @param {string} text */
  sending(by, text) {
    this.#add(PENDING, by, text);
    this.scrollToEnd();
  }

  /** @param {Speaker | null} by @param {string} text */
  notice(by, text) {
    this.#add("notice", by, text);
  }

  /** The session is over, so what has not come back never will. */
  giveUpPending() {
    for (const line of this.#pending()) {
      this.#remove(line);
      this.#append({ ...line, style: "message own unsure", remark: "may not have arrived" });
    }
  }

  scrollToEnd() {
    $("conversation").scrollTop = 0; // It scrolls from the bottom.
  }

  /** @returns {Saved} */
  save() {
    return { lines: [...this.#rows.keys()], dropped: this.#dropped };
  }

  /** @param {Saved} saved */
  restore(saved) {
    this.#dropped = saved.dropped;
    saved.lines.forEach((line) => this.#append(line));
    this.giveUpPending();
  }

  #pending() {
    return [...this.#rows.keys()].filter((line) => line.style === PENDING);
  }

  /** @param {string} style @param {Speaker | null} by @param {string} text */
  #add(style, by, text) {
    const more = text.length - MAX_LINE_CHARS;
    const remark = more > 0 ? `${more.toLocaleString("en")} more characters are not shown` : "";
    this.#append({ style, by: by && { id: by.id, name: by.name }, text: text.slice(0, MAX_LINE_CHARS), remark });
  }

  /** @param {Line} line */
  #append(line) {
    const row = element("li", line.style);
    if (line.by) row.append(nameOf(line.by), " ");
    row.append(element("bdi", "text", line.text));
    if (line.remark) row.append(element("small", "remark", line.remark));
    $("log").append(row);
    this.#rows.set(line, row);
    this.#chars += line.text.length;

    for (const oldest of this.#rows.keys()) {
      if (this.#rows.size <= MAX_LINES && this.#chars <= MAX_CHARS) break;
      this.#remove(oldest);
      this.#dropped++;
    }
    $("dropped").textContent = this.#dropped ? `Earlier lines that are no longer shown: ${this.#dropped.toLocaleString("en")}` : "";
  }

  /** @param {Line} line */
  #remove(line) {
    this.#rows.get(line)?.remove();
    this.#rows.delete(line);
    this.#chars -= line.text.length;
  }
}
