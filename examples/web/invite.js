// Reads invites as people type and paste them.

const LINK = /waystation:\/\/([^/?\s]+)\/([^/?]+)\/?(?:\?(\S*[\w/]))?/i;
const LOOK_ALIKES = { O: "0", I: "1", L: "1", U: "V" };

/**
 * Gives the code's plain symbols and, if the link names a WebSocket, its URL. A link to a router's TCP port is of no use to
 * a browser, so then the router is the one that the page was given.
 */
export function parseInvite(text) {
  const [, authority, typed = text, query] = LINK.exec(text) ?? [];
  const code = typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[\s\p{P}\p{Cf}<>]/gu, "")
    .replace(/[OILU]/g, (letter) => LOOK_ALIKES[letter]);
  if (!/^([0-9A-Z]{8}|[0-9A-Z]{20})$/.test(code)) {
    throw new Error("an invite is a code such as K7QM-2XWD, or a link that starts with waystation://");
  }
  const parameters = new URLSearchParams(query);
  const via = parameters.get("via");
  return { code, url: via === "ws" || via === "wss" ? `${via}://${authority}${parameters.get("path") ?? "/"}` : null };
}
