// A Waystation client for browsers: it lists sessions, joins one and exchanges messages there.

import { FrameDecoder, Reader, VERSION, Writer, encodeFrame, toBytes } from "./wire.js";

const Kind = {
  HELLO: 1,
  LEAVE_SESSION: 10,
  LEFT_SESSION: 11,
  SEND_BROADCAST: 13,
  GAME_DATA: 14,
  ERROR: 17,
  SESSION_CLOSED: 22,
  ENTER: 0x111,
  SEATED: 0x113,
  FIND: 0x114,
  ARRIVED: 0x120,
  DEPARTED: 0x121,
  PRESENCE: 0x122,
};
const NO_LINKED_BLOCKS = 1 << 31;
const LOBBY = 1 << 29;
const INCLUDE_SENDER = 1;
const MAX_NAME_BYTES = 63;
const PAGE_SESSIONS = 100;
const OPENING_MILLIS = 10_000;
const AWAY = 0;
const DEPARTURES = ["left", "was removed", "timed out", "fell behind", "lost the connection", "was banned"];

/**
 * The listener gets seated(session), message(member, bytes), notice(member, words) and, once and last, closed(words).
 * Every name comes from other players, and must be shown as text.
 */
export class Connection {
  /** By network id. */
  members = new Map();
  me = 0;

  #socket;
  #listener;
  #decoder = new FrameDecoder();
  #requests = new Map();
  #lastRequest = 0;
  #end = null;

  /** Resolves once the router has greeted the player. */
  static async open(url, player, listener) {
    if (toBytes(player).length > MAX_NAME_BYTES) throw new Error(`a name has at most ${MAX_NAME_BYTES} bytes`);
    const connection = new Connection(url, listener);
    const timer = setTimeout(() => connection.#finish(`${url} did not answer`), OPENING_MILLIS);
    try {
      const hello = new Writer().string(player).u32(VERSION);
      const welcome = await connection.#ask({ kind: Kind.HELLO, flags: NO_LINKED_BLOCKS | LOBBY }, hello);
      if (!(welcome.flags & LOBBY)) throw new Error("that router has no invites or passwords, which this page needs");
      connection.me = welcome.target;
      return connection;
    } catch (problem) {
      connection.#finish(problem.message);
      throw problem;
    } finally {
      clearTimeout(timer);
    }
  }

  constructor(url, listener) {
    this.#listener = listener;
    this.#socket = new WebSocket(url);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = ({ data }) => this.#receive(new Uint8Array(data));
    this.#socket.onclose = () =>
      this.#finish(this.me ? "the connection was lost" : `cannot reach ${url}, or it does not allow this page's origin`);
  }

  /** The first hundred open sessions of a build. */
  async sessions(build) {
    const sessions = [];
    let cursor = [];
    do {
      const query = noProperties(new Writer().string(build)).u16(PAGE_SESSIONS).sized(cursor);
      const page = new Reader((await this.#ask({ kind: Kind.FIND }, query)).payload);
      sessions.push(...page.list(readListing));
      cursor = page.sized();
    } while (cursor.length > 0 && sessions.length < PAGE_SESSIONS);
    return sessions;
  }

  /** By the id from a list, or by the plain symbols of an invite code. */
  async join({ id = 0, code }, build, password) {
    const entry = code ? new Writer().u8(1).string(code) : new Writer().u8(0);
    await this.#ask({ kind: Kind.ENTER, session: id }, noProperties(entry.string(build).string(password)));
  }

  /** To every member and back to this one, so that all see the same order. */
  broadcast(bytes) {
    this.#send({ kind: Kind.SEND_BROADCAST, flags: INCLUDE_SENDER }, bytes);
  }

  leave() {
    if (this.members.size > 0) this.#send({ kind: Kind.LEAVE_SESSION, request: ++this.#lastRequest }, new Uint8Array());
    this.#finish("you left");
  }

  #ask(header, writer) {
    return new Promise((resolve, reject) => {
      if (this.#end !== null) throw new Error(this.#end);
      this.#requests.set(++this.#lastRequest, { resolve, reject });
      this.#send({ ...header, request: this.#lastRequest }, writer.finish());
    });
  }

  #send(header, payload) {
    const send = () => this.#socket.send(encodeFrame(header, payload));
    if (this.#socket.readyState === WebSocket.CONNECTING) this.#socket.addEventListener("open", send);
    else send();
  }

  #receive(bytes) {
    try {
      for (const frame of this.#decoder.feed(bytes)) {
        if (this.#end === null) this.#handle(frame, new Reader(frame.payload));
      }
    } catch (problem) {
      this.#finish(problem.message);
    }
  }

  #handle(frame, payload) {
    switch (frame.kind) {
      case Kind.GAME_DATA:
        return this.#listener.message(this.members.get(frame.sender), frame.payload);
      case Kind.ARRIVED:
        return this.#listener.notice(this.#add(readMember(payload)), "joined");
      case Kind.DEPARTED: {
        const member = this.members.get(payload.u32());
        this.members.delete(member.id);
        return this.#listener.notice(member, DEPARTURES[payload.u8()] ?? "left");
      }
      case Kind.PRESENCE: {
        const member = this.members.get(payload.u32());
        member.away = payload.u8() === AWAY;
        return this.#listener.notice(member, member.away ? "is away" : "is back");
      }
      case Kind.LEFT_SESSION: {
        const reason = payload.string();
        return this.#finish(reason.startsWith("the router's operator") ? reason : `the owner removed you: ${reason}`);
      }
      case Kind.SESSION_CLOSED:
        return this.#finish(frame.sender === 0 ? payload.string() : "the session has ended");
      case Kind.ERROR:
        payload.u32();
        return this.#refused(frame.request, payload.string());
      case Kind.SEATED:
        this.#takeSeat(payload);
    }
    this.#takeRequest(frame.request)?.resolve(frame);
  }

  #takeSeat(payload) {
    const session = readListing(payload);
    session.code = payload.string();
    session.graceMillis = payload.u32();
    payload.list(readMember).forEach((member) => this.#add(member));
    this.#listener.seated(session);
  }

  #add(member) {
    this.members.set(member.id, member);
    return member;
  }

  /** An error that answers no request is the router's farewell. */
  #refused(id, words) {
    const request = this.#takeRequest(id);
    if (request) request.reject(new Error(words));
    else this.#finish(words);
  }

  #takeRequest(id) {
    const request = this.#requests.get(id);
    this.#requests.delete(id);
    return request;
  }

  #finish(words) {
    if (this.#end !== null) return;
    this.#end = words;
    this.#socket.close();
    this.#requests.forEach((request) => request.reject(new Error(words)));
    this.#listener.closed(words);
  }
}

function readListing(reader) {
  const [id, routerId, name, host] = [reader.u32(), reader.string(), reader.string(), reader.string()];
  const [players, seats, build, open] = [reader.u16(), reader.u16(), reader.string(), reader.u8() !== 0];
  const hasPassword = reader.u8() !== 0;
  return { id, routerId, name, host, players, seats, build, open, hasPassword, properties: readProperties(reader) };
}

function readMember(reader) {
  const [id, name, build, owner] = [reader.u32(), reader.string(), reader.string(), reader.u8() !== 0];
  return { id, name, build, owner, away: reader.u8() !== 0, properties: readProperties(reader) };
}

function readProperties(reader) {
  return new Map(reader.list(() => [reader.string(), reader.string()]));
}

function noProperties(writer) {
  return writer.u32(0);
}
