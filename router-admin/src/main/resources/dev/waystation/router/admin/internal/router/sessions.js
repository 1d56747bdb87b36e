// The list of sessions, a page at a time.
import { ban, button, close, remove } from './actions.js';
import { $, ask, bytes, element, entries, millis, plural, printable, reconcile, refreshNow, setText } from './common.js';

const PAGE_SIZE = 20;

/** For each page up to the one that is shown, the id after which it starts. */
let starts = [0];
let next;

export async function refreshSessions() {
  const query = () => ({ after: starts.at(-1), limit: PAGE_SIZE, search: $('#search').value.trim() });
  const asked = query();
  const page = await ask('sessions', asked);
  if (JSON.stringify(asked) !== JSON.stringify(query())) return;
  if (page.sessions.length === 0 && starts.length > 1) {
    starts.pop(); // Every session of the last page has ended.
    return refreshSessions();
  }
  next = page.next;
  reconcile($('#sessions'), page.sessions, session => session.id, sessionView);
  setText($('#no-sessions'), page.sessions.length ? '' : asked.search ? 'No session matches.' : 'No sessions.');
  $('#previous').disabled = starts.length === 1;
  $('#next').disabled = next === undefined;
  $('#pages').hidden = starts.length === 1 && next === undefined;
}

function turnTo(newStarts) {
  starts = newStarts;
  $('#previous').disabled = $('#next').disabled = true;
  refreshNow();
}

$('#previous').onclick = () => turnTo(starts.slice(0, -1));
$('#next').onclick = () => turnTo([...starts, next]);
$('#search').oninput = () => turnTo([0]);

function sessionView(session) {
  let openedFor = '';
  const title = element('bdi.name');
  const [away, locked, seats] = [element('span.pill.away'), element('span.pill'), element('span.seats')];
  const [spectators, store] = [element('span.pill.spectators'), element('span.store')];
  const members = element('div');
  const node = element('details',
    element('summary',
      element('span.title', title, element('small', element('bdi', printable(session.build)), ` · ${session.id}`, store)),
      away, spectators, locked, seats),
    element('div.members',
      element('div.member.labels.quiet',
        element('span', 'Player'), element('span', 'Address'),
        element('span.figure', 'Round trip'), element('span.figure', 'Backlog')),
      members,
      element('div.row.action', button('Close session', () => close(session)))));
  return {
    node,
    update(latest) {
      session = latest;
      const absent = session.members.filter(member => member.away).length;
      setText(title, printable(session.name));
      setText(away, absent ? `${absent} away` : '');
      setText(spectators, session.spectators ? plural(session.spectators, 'spectator') : '');
      setText(store, session.storeEntries ? ` · ${entries(session.storeEntries)} in ${bytes(session.storeBytes)}` : '');
      setText(locked, session.locked ? 'locked' : '');
      setText(seats, `${session.players} / ${session.seats}`);
      // An id is used again once its holder has gone.
      reconcile(members, session.members, member => `${member.id} ${member.account} ${member.name}`, member => memberView(() => session, member));
      // Once for each search, so that it can be folded again. What a search opened closes with it.
      const search = session.members.some(member => member.found) ? $('#search').value.trim() : '';
      if (search !== openedFor) node.open = search !== '';
      openedFor = search;
    },
  };
}

function memberView(sessionNow, member) {
  const [role, address] = [element('span.pill'), element('span.address')];
  const [roundTrip, backlog] = [element('span.figure.round-trip'), element('span.figure')];
  roundTrip.dataset.label = 'round trip';
  backlog.dataset.label = 'backlog';
  const node = element('div.member',
    element('span', element('bdi', printable(member.name)), element('small', ` #${member.id} `), role,
      member.account ? element('small.account', element('bdi', printable(member.account))) : ''),
    address, roundTrip, backlog,
    element('div.row.action',
      button('Remove', () => remove(sessionNow(), member, () => node.isConnected)),
      button('Ban', () => ban(subscriberAt(member.address)))));
  return {
    node,
    update(latest) {
      member = latest;
      node.classList.toggle('found', member.found === true);
      node.ariaCurrent = member.found ? 'true' : null;
      setText(role, member.owner ? 'owner' : member.spectator ? 'spectator' : '');
      setText(address, member.address);
      setText(roundTrip, member.away ? 'away' : 'roundTripMillis' in member ? millis(member.roundTripMillis) : '–');
      roundTrip.classList.toggle('away', member.away);
      setText(backlog, bytes(member.backlogBytes));
    },
  };
}

/** Whoever has one IPv6 address has its whole /64. */
function subscriberAt(address) {
  if (!address.includes(':') || address === '::1') return address;
  const [head, tail = []] = address.split('::').map(half => half.split(':').filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail];
  return `${groups.slice(0, 4).join(':')}::/64`;
}
