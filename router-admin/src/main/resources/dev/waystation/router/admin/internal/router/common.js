// What the page's parts share. Text reaches the page only through textContent, never as markup.

export const $ = (selector, within = document) => within.querySelector(selector);

/** Makes an element from "tag.class.class". A child that is a string becomes text. */
export function element(description, ...children) {
  const [tag, ...classes] = description.split('.');
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children);
  return node;
}

/** Leaves equal text alone, so that a selection in it survives a refresh. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Keeps one child for each item. A child that stays is only updated, so it keeps its focus and stays open. */
export function reconcile(parent, items, keyOf, create) {
  const stale = new Map([...parent.children].map(child => [child.view.key, child.view]));
  const views = items.map(item => {
    const key = keyOf(item);
    const view = stale.get(key) ?? { key, ...create(item) };
    stale.delete(key);
    view.node.view = view;
    view.update?.(item);
    return view;
  });
  stale.forEach(view => view.node.remove());
  views.forEach((view, index) => {
    if (parent.children[index] !== view.node) parent.insertBefore(view.node, parent.children[index] ?? null);
  });
}

const threeDigits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const count = value => value < 100_000 ? (value < 10 ? +value.toFixed(1) : Math.round(value)).toLocaleString('en') : compact.format(value);
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
export const entries = number => number === 1 ? '1 entry' : `${count(number)} entries`;
export const millis = value => `${threeDigits.format(+value.toFixed(2))} ms`;

export function bytes(value) {
  const power = Math.min(4, Math.max(0, Math.floor(Math.log2(value) / 10)));
  return `${threeDigits.format(value / 1024 ** power)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}

export function duration(seconds) {
  const [unit, size] = Object.entries({ d: 86400, h: 3600, min: 60 }).find(([, size]) => seconds >= 2 * size) ?? ['s', 1];
  return `${Math.round(seconds / size)} ${unit}`;
}

/** Shows what is invisible, or would turn the text around it, as the log does. */
export const printable = text =>
  text.replace(/(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, c => `\\u${c.codePointAt(0).toString(16).padStart(4, '0')}`);

/** Throws an Error that has the answer's status and the token that was sent, if there was an answer. */
export async function ask(path, parameters = {}, method = 'GET') {
  const token = sessionStorage.getItem('token');
  const response = await fetch(`api/${path}?${new URLSearchParams(parameters)}`, {
    method,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    signal: AbortSignal.timeout(8000),
  });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status, token });
  return response.json();
}

export function notify(text) {
  setText($('#notice'), text);
  $('#notice').hidden = !text;
}

/** Has the page read everything again now. */
export const refreshNow = () => dispatchEvent(new Event('refresh'));
