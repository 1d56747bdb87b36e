// The page. Whatever comes from the network is put in through textContent, so it can never be markup.

import { Connection } from "./connection.js";
import { parseInvite } from "./invite.js";
import { toBytes, toText } from "./wire.js";

/** The build of `waystation chat`, whose messages are lines in UTF-8. */
const BUILD = "waystation-chat/1";
const MAX_LINES = 1000;
const MAX_LINE_BYTES = 16_384;
const GOLDEN_ANGLE = 137.5;

const $ = (id) => document.getElementById(id);
let connection = null;

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function nameOf(member) {
  const name = element("bdi", "name", member.name);
  name.style.setProperty("--hue", (member.id * GOLDEN_ANGLE) % 360);
  return name;
}

function addLine(className, member, text) {
  const log = $("log");
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  const line = element("li", className);
  line.append(nameOf(member), " ", element("bdi", "text", text));
  log.append(line);
  if (log.children.length > MAX_LINES) log.firstChild.remove();
  if (following) log.scrollTop = log.scrollHeight;
}

function showMembers() {
  const rows = [...connection.members.values()].map((member) => {
    const row = element("li", member.away ? "away" : "");
    row.append(nameOf(member), member.id === connection.me ? " (you)" : "");
    return row;
  });
  $("members").replaceChildren(...rows);
}

function showRoom(inRoom) {
  $("door").hidden = inRoom;
  $("room").hidden = !inRoom;
}

const listener = {
  seated(session) {
    $("title").textContent = session.name;
    $("code").textContent = session.code.match(/..../g).join("-");
    $("log").replaceChildren();
    showMembers();
    showRoom(true);
    $("line").focus();
  },
  message(member, bytes) {
    const shown = toText(bytes.subarray(0, MAX_LINE_BYTES)) + (bytes.length > MAX_LINE_BYTES ? "…" : "");
    addLine(member.id === connection.me ? "message own" : "message", member, shown);
  },
  notice(member, words) {
    addLine("notice", member, words);
    showMembers();
  },
  closed(words) {
    if (!$("room").hidden) $("status").textContent = words;
    showRoom(false);
  },
};

/** Runs one step at the door on a new connection, with the form switched off, and shows why it failed. */
async function atDoor(step) {
  $("status").textContent = "";
  $("fields").disabled = true;
  try {
    await step(async (url) => (connection = await Connection.open(url, $("player").value.trim(), listener)));
  } catch (problem) {
    $("status").textContent = problem.message;
  } finally {
    if ($("room").hidden) connection?.leave();
    $("fields").disabled = false;
  }
}

function routerUrl() {
  const typed = $("router").value.trim();
  return typed.includes("://") ? typed : `${location.protocol === "https:" ? "wss" : "ws"}://${typed}`;
}

function join(findTarget) {
  return atDoor(async (connect) => {
    const target = findTarget();
    await (await connect(target.url ?? routerUrl())).join(target, BUILD, $("password").value);
  });
}

function sessionRow(session, url) {
  const button = element("button", "session");
  const facts = `${session.players} of ${session.seats}${session.hasPassword ? " · password" : ""}`;
  button.append(element("bdi", "title", session.name), element("bdi", "host", session.host), element("span", "facts", facts));
  button.onclick = () => join(() => ({ id: session.id, url }));
  return button;
}

function onSubmit(id, action) {
  $(id).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

onSubmit("find", () =>
  atDoor(async (connect) => {
    $("sessions").replaceChildren();
    const url = routerUrl();
    const sessions = await (await connect(url)).sessions(BUILD);
    $("sessions").append(...sessions.map((session) => sessionRow(session, url)));
    if (sessions.length === 0) $("status").textContent = "no chat is open there; start one with waystation chat";
  }),
);

onSubmit("enter", () => join(() => parseInvite($("invite").value)));

onSubmit("say", () => {
  if ($("line").value.trim() !== "") connection.broadcast(toBytes($("line").value));
  $("line").value = "";
});

$("leave").onclick = () => connection.leave();

// After the #, so that an invite never reaches the web server or its log.
const given = new URLSearchParams(location.hash.slice(1));
$("router").value = given.get("router") ?? `${location.hostname}:47880`;
$("invite").value = given.get("invite") ?? "";
