// A page for the sessions of `waystation chat`, whose messages are lines of text.

import { $, Conversation, element, nameOf } from "./conversation.js";
import { game, parseInvite } from "./waystation.js";

/** @import { Listing, Reason, Session } from "./waystation.js" */
/** @typedef {() => Session<string>} WayIn */

const MAX_MESSAGE_BYTES = 1 << 20;
const STORAGE_KEY = "waystation-chat";
const SAVED_FIELDS = ["player", "key", "router", "line"];
const DEPARTURES = {
  LEFT: "left",
  REMOVED: "was removed",
  BANNED: "was banned",
  TIMED_OUT: "did not come back",
  TOO_SLOW: "fell too far behind",
  LOST: "lost the connection",
  UNKNOWN: "is gone",
};

const conversation = new Conversation();
/** The session that this page is in, or is joining. @type {Session<string> | null} */
let session = null;
/** The chat that the page shows. It has a ticket for as long as its seat may be held. @type {{ name: string, invite: string, ticket: string | null } | null} */
let chat = null;
/** What failed for want of a password or a key, and is tried again when one is entered. @type {(() => void) | null} */
let retry = null;

function me() {
  const accessKey = $("key").value || undefined;
  return game("waystation-chat/1", { player: $("player").value.trim(), messages: "text", accessKey, maxMessageBytes: MAX_MESSAGE_BYTES });
}

function router() {
  const typed = $("router").value.trim();
  return typed.includes("://") ? typed : `${location.protocol === "https:" ? "wss" : "ws"}://${typed}`;
}

/** @param {string} address */
const isWebSocket = (address) => /^wss?:/.test(address);

/** A link to a router's TCP port is of no use to a browser, so then its code is looked for at the router in the form. @param {string} text */
function byInvite(text) {
  const invite = parseInvite(text, router());
  const target = isWebSocket(invite.router) ? invite.link : invite.code;
  return me().join(target, { router: router(), password: $("password").value });
}

/** @param {boolean} inRoom */
function showRoom(inRoom) {
  $("door").hidden = inRoom;
  $("room").hidden = !inRoom;
  $("back").hidden = chat === null;
  if (inRoom) conversation.scrollToEnd();
}

/** Shows the members and the controls as they are now. */
function showState(banner = "") {
  const members = session?.members ?? [];
  const seated = members.length > 0;
  const rows = members.map((member) => {
    const row = element("li", member.isAway ? "away" : "");
    row.append(nameOf(member), member === session?.self ? " (you)" : member.isAway ? " (away)" : "");
    return row;
  });
  $("members").replaceChildren(...rows);
  $("title").textContent = chat?.name ?? "";
  $("leave").hidden = $("send").hidden = $("code").hidden = !seated;
  $("say").hidden = !seated && $("line").value === "";
  $("over").hidden = session !== null;
  $("banner").textContent = banner || (session?.isInterrupted ? "The connection is lost. Reconnecting; what you send meanwhile will follow." : "");
}

/** Runs one step with the form switched off, and shows why it failed. @param {() => Promise<unknown>} step */
async function attempt(step) {
  $("status").textContent = "";
  $("fields").disabled = true;
  retry = null;
  try {
    await step();
  } catch (problem) {
    const { kind, message } = /** @type {Reason} */ (problem);
    if (kind === "CANCELLED") return;
    $("status").textContent = message;
    showState(message);
    if (kind === "WRONG_PASSWORD" || kind === "ACCESS_DENIED") {
      retry = () => attempt(step);
      if (kind === "ACCESS_DENIED") $("private").hidden = false;
      showRoom(false);
      queueMicrotask(() => $(kind === "ACCESS_DENIED" ? "key" : "password").focus());
    }
  } finally {
    $("fields").disabled = false;
  }
}

/** @param {WayIn} wayIn */
function enter(wayIn, words = "You joined") {
  return attempt(async () => {
    const entered = (session = wayIn());
    follow(entered);
    showState("Connecting…");
    const { name } = await entered.joined;
    chat = { name, invite: entered.invite ?? "", ticket: entered.ticket };
    const invite = parseInvite(chat.invite);
    $("code").textContent = invite.code;
    $("code").setAttribute("href", `#${new URLSearchParams({ router: isWebSocket(invite.router) ? invite.router : router(), invite: invite.code })}`);
    conversation.notice(null, `${words} “${name}”`);
    showState();
    showRoom(true);
    $("line").focus();
  });
}

/** @param {Session<string>} joined */
function follow(joined) {
  /** @param {{ id: number, name: string }} member @param {string} words */
  const notice = (member, words) => {
    conversation.notice(member, words);
    showState();
  };
  joined.on("message", (from, text) => conversation.said(from, text, from === joined.self));
  joined.on("unreadable", (from, problem) => notice(from, `sent something that cannot be shown: ${problem}`));
  joined.on("memberJoined", (member) => notice(member, "joined"));
  joined.on("memberLeft", (member, reason) => notice(member, DEPARTURES[reason] ?? DEPARTURES.UNKNOWN));
  joined.on("memberRejoined", (member) => notice(member, "is back, and may have missed some lines"));
  for (const event of /** @type {const} */ (["memberAway", "memberBack", "interrupted", "resumed"])) joined.on(event, () => showState());
  joined.on("closed", (reason) => {
    const wasIn = joined.members.length > 0;
    const words = reason.kind === "REMOVED" || reason.kind === "BANNED" ? `you were removed: ${reason.message}` : reason.message;
    if (wasIn) {
      conversation.giveUpPending();
      conversation.notice(null, words);
    }
    if (chat && (wasIn || reason.kind === "SEAT_LOST")) chat.ticket = null;
    session = null;
    showState(words);
  });
}

function joinAgain() {
  const { ticket, invite = "" } = chat ?? {};
  if (ticket) enter(() => me().rejoin(ticket), "Lines may be missing here. You are back in");
  else enter(() => byInvite(invite));
}

/** @param {Listing} listing */
function listingRow(listing) {
  const button = element("button", "session");
  const facts = `${listing.players} of ${listing.seats}${listing.hasPassword ? " · password" : ""}`;
  button.append(element("bdi", "title", listing.name), element("bdi", "host", listing.hostedBy), element("span", "facts", facts));
  button.onclick = () => enter(() => me().join(listing, { password: $("password").value }));
  return button;
}

function list() {
  return attempt(async () => {
    $("sessions").replaceChildren();
    const listings = await me().list(router());
    $("sessions").append(...listings.map(listingRow));
    if (listings.length === 0) $("status").textContent = "no chat is open there; start one";
  });
}

/** What cannot be sent stays in the field. */
function say() {
  const text = $("line").value;
  if (!session || text.trim() === "") return;
  try {
    const result = session.broadcastIncludingSelf(text);
    if (result !== "ACCEPTED") throw new Error(result === "QUEUE_FULL" ? "too much is waiting already" : "you are not in the chat");
    $("line").value = "";
    showState();
    conversation.sending(session.self, text);
  } catch (problem) {
    showState(`Not sent: ${/** @type {Error} */ (problem).message}`);
  }
}

/** A link has its invite after the #, so that it never reaches the web server or its log. */
function readLink() {
  const given = new URLSearchParams(location.hash.slice(1));
  $("router").value = given.get("router") ?? ($("router").value || `${location.hostname}:47880`);
  $("invite").value = given.get("invite") ?? "";
}

/** @param {string} id @param {() => unknown} action */
function onSubmit(id, action) {
  $(id).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

const join = () => enter(() => byInvite($("invite").value));
onSubmit("you", () => (retry ?? ($("invite").value ? join : list))());
onSubmit("find", list);
onSubmit("enter", join);
onSubmit("say", say);
onSubmit("create", () =>
  enter(() => me().host(router(), { name: $("topic").value, password: $("password").value || undefined, passesOwnership: true })),
);
$("leave").onclick = () => session?.leave();
$("again").onclick = joinAgain;
$("others").onclick = () => showRoom(false);
$("back").onclick = () => showRoom(true);

// A player who is at the door has yet to choose a name. One who is in a chat moves at once.
addEventListener("hashchange", () => {
  readLink();
  if ($("room").hidden || $("invite").value === "") return;
  attempt(async () => {
    if (parseInvite($("invite").value, router()).code === session?.code) return;
    $("password").value = $("key").value = ""; // They were typed for another chat, and a link may name any router.
    await session?.leave();
    if (!session) await join(); // Two links may have waited for the same leave.
  });
});

// A tab's own storage, so that a reload finds the seat and another tab is another player.
function save() {
  if (chat?.ticket) chat.ticket = session?.ticket ?? chat.ticket; // It names another router once the session has moved.
  const fields = SAVED_FIELDS.map((id) => [id, $(id).value]);
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ fields, chat, link: location.hash, conversation: conversation.save() }));
}
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);

const saved = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
for (const [id, value] of saved?.fields ?? []) $(id).value = value;
readLink();
if (saved?.chat) {
  chat = saved.chat;
  conversation.restore(saved.conversation);
  showState();
  showRoom(saved.link === location.hash);
  if (chat?.ticket && saved.link === location.hash) joinAgain();
}
