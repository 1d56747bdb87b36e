// Waystation's client for browsers. Times are in milliseconds. A call with an argument that cannot work throws at once; whatever
// goes wrong on the network rejects a promise or closes the session, with a Reason.

/** Describes a game. Only players with an equal `build`, such as "chess/3", can share a session. */
export function game<M = unknown>(build: string, options?: GameOptions & { messages?: "json" }): Game<M>;
export function game(build: string, options: GameOptions & { messages: "text" }): Game<string>;
export function game(build: string, options: GameOptions & { messages: "bytes" }): Game<Uint8Array>;

/** Finds the invite in whatever a player typed or pasted. A bare code needs `router`. What it throws has words for the player. */
export function parseInvite(text: string, router?: string): Invite;

export interface Invite {
  readonly link: string;
  readonly router: string;
  readonly code: string;
  readonly tag?: string;
}

export type Properties = Readonly<Record<string, string>>;

export interface GameOptions {
  /** At most 63 bytes. The default is "Player". */
  player?: string;
  playerProperties?: Properties;
  /** A JSON Web Token from the game's login service, which gives the player an account. */
  token?: string;
  /** The key of a private router. */
  accessKey?: string;
  /** How long connecting, joining or any one request may take. The default is 10 s. */
  timeout?: number;
  /** Sending a larger message throws, and one that arrives is "unreadable". */
  maxMessageBytes?: number;
}

export interface SessionOptions {
  name: string;
  /** The default is 8, the host included. */
  seats?: number;
  spectators?: number;
  password?: string;
  /** Only its invite opens the session. */
  unlisted?: boolean;
  properties?: Properties;
  /** How long a member whose link has dropped keeps its seat. The default is 30 s. */
  grace?: number;
  /** When the owner leaves, the longest-standing member becomes the owner. */
  passesOwnership?: boolean;
  /** As `passesOwnership`, and also once the owner has been away for this long. */
  ownerGrace?: number;
  /** The members form the session again when its router is gone. They must trust each other's word about it. */
  survivesRouter?: boolean;
  /** Members' messages reach only the owner, who alone writes the maps and admits newcomers. */
  authority?: boolean;
  maxMessageBytes?: number;
  /** A member is removed as too slow once this much waits for it. */
  maxLagBytes?: number;
  /** For `quickMatch`: fail if no session fits. */
  neverHosts?: boolean;
}

export interface JoinOptions {
  /** Where a bare code is looked for. */
  router?: string;
  password?: string;
  spectator?: boolean;
}

/** A `router` is a ws:// or wss:// address, or several with commas. A session is given at once, and its `joined` tells the outcome. */
export interface Game<M> {
  host(router: string, options: SessionOptions): Session<M>;
  /** Joins by a link, by a code, or from a list. */
  join(target: string | Listing, options?: JoinOptions): Session<M>;
  /** Joins the oldest open session that has these properties, or hosts one. */
  quickMatch(router: string, options: SessionOptions): Session<M>;
  /** Takes a seat again after a reload. What was on its way to the old page or from it is lost. */
  rejoin(ticket: string): Session<M>;
  /** This game's open sessions that have these properties. */
  list(router: string, where?: Properties): Promise<Listing[]>;
}

export interface Listing {
  readonly id: number;
  readonly name: string;
  readonly hostedBy: string;
  readonly players: number;
  readonly seats: number;
  readonly hasPassword: boolean;
  readonly properties: Properties;
}

/** One object for as long as the player is in the session. Its name and properties are the player's own word. */
export interface Member {
  readonly id: number;
  readonly name: string;
  /** An id that the router vouches for, and that is the same in every session. */
  readonly account: string | null;
  readonly isOwner: boolean;
  readonly isAway: boolean;
  readonly isSpectator: boolean;
  readonly properties: Properties;
}

/** Why a session closed or a request failed. Its message is for the player, and may come from the network. */
export interface Reason extends Error {
  readonly kind: ReasonKind;
}

/** As `Reason.Kind` in Java. Later versions may add kinds. */
export type ReasonKind =
  | "LEFT" | "CANCELLED" | "REMOVED" | "SESSION_ENDED" | "SESSION_REPLACED" | "SESSION_NOT_FOUND" | "SESSION_FULL" | "SESSION_LOCKED"
  | "WRONG_PASSWORD" | "TOO_MANY_GUESSES" | "BANNED" | "ACCESS_DENIED" | "SEAT_LOST" | "UNSUPPORTED" | "BUILD_MISMATCH" | "NOT_ALLOWED"
  | "NO_SUCH_MEMBER" | "REFUSED" | "ROUTER_FULL" | "TOO_SLOW" | "ROUTER_STOPPED" | "ROUTER_LOST" | "UNREACHABLE" | "UNTRUSTED"
  | "CANNOT_HOST" | "TIMED_OUT" | "PROTOCOL_ERROR" | "STORE_FULL" | "QUEUE_FULL" | "NOT_ADMITTED";

export type LeaveReason = "LEFT" | "REMOVED" | "BANNED" | "TIMED_OUT" | "TOO_SLOW" | "LOST" | "UNKNOWN";

/** Unless a message was accepted, nothing of it was sent. */
export type SendResult = "ACCEPTED" | "QUEUE_FULL" | "NO_SUCH_MEMBER" | "NOT_JOINED" | "CLOSED" | "NOT_ALLOWED";

export type WhenOwnerLeaves = "REMOVE" | "FREE";

/** All members see a session's reliable messages, writes and notices in one order. */
export interface SessionEvents<M> {
  /** The first event, unless hosting or joining fails. */
  joined(session: Listing): void;
  /** Another player chose it, so check its shape. */
  message(from: Member, message: M): void;
  unreadable(from: Member, problem: string): void;
  memberJoined(member: Member): void;
  memberLeft(member: Member, reason: LeaveReason): void;
  memberAway(member: Member): void;
  /** It has missed nothing. */
  memberBack(member: Member): void;
  /** It came back by its ticket, and has missed messages. */
  memberRejoined(member: Member): void;
  memberPropertiesChanged(member: Member): void;
  /** For the owner of a session with authority. With no listener, everyone is admitted. */
  applicant(applicant: Applicant): void;
  ownerChanged(owner: Member): void;
  propertiesChanged(properties: Properties): void;
  /** This page's link has dropped. Sending still works, and nothing is lost if "resumed" follows. */
  interrupted(reason: Reason): void;
  resumed(): void;
  /** The last event. There is exactly one. */
  closed(reason: Reason): void;
}

export interface Applicant {
  readonly player: Member;
  admit(): Promise<void>;
  refuse(reason: string): Promise<void>;
}

export interface Session<M> {
  /** Add listeners at once, or straight after awaiting `joined`, and none misses an event. Returns what removes the listener. */
  on<E extends keyof SessionEvents<M>>(event: E, listener: SessionEvents<M>[E]): () => void;
  readonly joined: Promise<Listing>;
  /** It is never rejected. */
  readonly closed: Promise<Reason>;

  /** Reading it before joining throws. */
  readonly self: Member;
  /** In joining order, this player included. */
  readonly members: Member[];
  readonly properties: Properties;
  /** The link to give a friend, and its code alone. */
  readonly invite: string | null;
  readonly code: string | null;
  /** What `rejoin` takes. Whoever has it can take this seat. */
  readonly ticket: string | null;
  /** The time since the session began, which is the same for all members. */
  readonly time: number;
  readonly grace: number;
  readonly roundTrip: number | null;
  readonly isInterrupted: boolean;
  readonly maxMessageBytes: number;
  readonly queuedBytes: number;

  /** These arrive once and in order. */
  send(to: Member | number, message: M): SendResult;
  sendToOwner(message: M): SendResult;
  broadcast(message: M): SendResult;
  broadcastExcept(member: Member | number, message: M): SendResult;
  broadcastIncludingSelf(message: M): SendResult;

  /** A newer value under a key replaces an older one that still waits, and the last always arrives. At most 1,150 bytes. */
  broadcastLatest(key: number, message: M): SendResult;
  sendLatest(to: Member | number, key: number, message: M): SendResult;
  forgetLatest(key: number): void;
  /** These arrive at most once. At most 1,150 bytes. */
  broadcastUnreliable(message: M): SendResult;
  sendUnreliable(to: Member | number, message: M): SendResult;

  /** The shared map of this name, which is whole once the session is joined. The default format is "json". */
  map<V = unknown>(name: string, format?: "json"): SharedMap<V>;
  map(name: string, format: "text"): SharedMap<string>;
  map(name: string, format: "bytes"): SharedMap<Uint8Array>;
  transaction(): Transaction;

  /** An empty value removes its key. */
  setPlayerProperties(changes: Properties): Promise<void>;

  /** These are for the owner. */
  setProperties(changes: Properties): Promise<void>;
  lock(): Promise<void>;
  unlock(): Promise<void>;
  remove(member: Member | number, reason: string): Promise<void>;
  ban(member: Member | number, reason: string): Promise<void>;
  handOver(member: Member | number): Promise<void>;
  end(): Promise<void>;

  /** Sends what is queued, gives up the seat, and returns `closed`. */
  leave(): Promise<Reason>;
}

/** Reading is local. A write shows, to its writer too, by the time its promise is fulfilled, which says whether its condition held. */
export interface SharedMap<V> {
  get(key: string): V | undefined;
  entry(key: string): Entry<V> | undefined;
  snapshot(): Map<string, V>;
  put(key: string, value: V): Promise<boolean>;
  remove(key: string): Promise<boolean>;
  putIfAbsent(key: string, value: V): Promise<boolean>;
  compareAndSet(key: string, version: bigint, value: V): Promise<boolean>;
  /** Only this player may write the entry from now on. */
  putOwned(key: string, value: V, whenOwnerLeaves: WhenOwnerLeaves): Promise<boolean>;
  /** The value is undefined if the key was removed. Returns what removes the listener. */
  onChange(listener: (key: string, value: V | undefined, by: Member) => void): () => void;
}

export interface Entry<V> {
  readonly value: V;
  readonly version: bigint;
  readonly owner: Member | null;
}

/** Writes that take effect together, or not at all. */
export interface Transaction {
  /** Requires that the key has this version, or with 0n that it is absent. */
  expect(map: SharedMap<unknown>, key: string, version: bigint): Transaction;
  put<V>(map: SharedMap<V>, key: string, value: V): Transaction;
  putOwned<V>(map: SharedMap<V>, key: string, value: V, whenOwnerLeaves: WhenOwnerLeaves): Transaction;
  remove(map: SharedMap<unknown>, key: string): Transaction;
  commit(): Promise<boolean>;
}
