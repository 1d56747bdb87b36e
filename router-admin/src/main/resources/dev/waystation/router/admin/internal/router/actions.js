// What the operator can do, and the dialog that first says what will come of it.
import { $, ask, duration, element, notify, plural, printable, refreshNow } from './common.js';

const DOUBLE_CLICK_MILLIS = 600;
const DOUBLE_CLICK_PIXELS = 16;

let live = false;
let lastClick;

// The second half of a double click lands on whatever has moved under the pointer, such as the next ban's button.
addEventListener('click', event => {
  if (event.detail === 0 || !(event.target instanceof Element) || !event.target.closest('button.action, dialog button')) return;
  if (lastClick && event.timeStamp - lastClick.timeStamp < DOUBLE_CLICK_MILLIS
      && Math.hypot(event.clientX - lastClick.clientX, event.clientY - lastClick.clientY) < DOUBLE_CLICK_PIXELS) {
    event.preventDefault();
    event.stopPropagation();
  }
  lastClick = event;
}, { capture: true });

/** Actions are on only while the router answers. */
export function enableActions(wanted) {
  live = wanted;
  document.querySelectorAll('button.action').forEach(control => control.toggleAttribute('disabled', !live));
  if (!live) $('dialog').close('');
}

export function button(label, onClick) {
  return Object.assign(element('button.action', label), { onclick: onClick, disabled: !live });
}

/** Gives the router's answer, or nothing if it failed. */
async function act(path, parameters) {
  try {
    const answer = await ask(path, parameters, 'POST');
    notify('');
    return answer;
  } catch (error) {
    notify(`That did not work: ${error.status ? error.message : 'the router does not answer.'}`);
  } finally {
    refreshNow();
  }
}

/**
 * Gives the reason that was typed, or nothing if the operator cancelled. Details that have to be asked of the router are
 * added when they come.
 */
function confirm({ verb, subject, consequence, details = Promise.resolve(''), withReason = true }) {
  const dialog = $('dialog');
  const later = element('span');
  $('h2', dialog).replaceChildren(`${verb} `, ...subject, '?');
  $('p', dialog).replaceChildren(later, consequence);
  $('label', dialog).hidden = !withReason;
  $('.danger', dialog).textContent = verb;
  $('form', dialog).reset();
  details.then(text => later.append(text && `${text} `), error => later.append(`${error.message.trim()}. `));
  dialog.returnValue = '';
  dialog.showModal();
  dialog.scrollTop = 0; // With large text, the focus on Cancel would scroll the question out of sight.
  return new Promise(resolve => dialog.onclose = () => resolve(dialog.returnValue ? { reason: $('#reason').value } : undefined));
}

$('#cancel').onclick = () => $('dialog').close('');

const nameOf = text => element('bdi', printable(text));

/** An id is used again once its holder has gone, so `isStillThere` is asked before anyone is removed. */
export async function remove(session, member, isStillThere) {
  const succession = heir => heir.id
    ? `They own it, and \u2068${printable(heir.name)}\u2069 #${heir.id} will take over. They may join again.`
    : 'They own it, so it will be locked for good: the others play on, but nobody can join, not even this player.';
  const outcome = session.members.length === 1 ? 'They are its last member, so it ends.'
    : member.owner ? undefined
    : session.locked && !member.spectator ? 'It is locked, so they cannot join again until its owner unlocks it.' : 'They may join again.';
  const choice = await confirm({
    verb: 'Remove',
    subject: [nameOf(member.name), ` #${member.id} at ${member.address} from `, nameOf(session.name)],
    details: outcome ? Promise.resolve(outcome) : ask('heir', { session: session.id }).then(succession),
    consequence: 'They are told that the operator removed them.',
  });
  if (choice && !isStillThere()) notify('That player has left meanwhile.');
  else if (choice) await act('remove', { session: session.id, member: member.id, ...choice });
}

export async function close(session) {
  const choice = await confirm({
    verb: 'Close',
    subject: [nameOf(session.name)],
    consequence: `Session ${session.id} ends for its ${plural(session.members.length, 'member')}, who will be told that the operator closed it.`,
  });
  if (choice) await act('close', { session: session.id, ...choice });
}

export async function ban(address) {
  const describe = ({ players, owners, sessions }) => players === 0 ? 'Nobody from there is in a session now.'
    : `This disconnects ${plural(players, 'player')} in ${plural(sessions, 'session')}.`
      + (owners ? ` That includes ${plural(owners, 'owner')}, and a session that loses its owner is locked unless it passes to another.` : '');
  const choice = await confirm({
    verb: 'Ban',
    subject: [nameOf(address)],
    details: ask('range', { address }).then(describe),
    consequence: 'Everyone there is kept out until you lift the ban or the router restarts.',
  });
  return choice && act('ban', { address, ...choice });
}

export const lift = address => act('unban', { address });

export async function drain({ counters, drainTimeoutSeconds }) {
  const ending = drainTimeoutSeconds === undefined ? 'stops when its games have ended'
    : `stops when its games have ended, or after ${duration(drainTimeoutSeconds)}, which cuts off any that are still going`;
  const choice = await confirm({
    verb: 'Drain',
    subject: ['this router'],
    consequence: `It closes its ports, and ${ending} (${plural(counters.sessions, 'session')} now). Players who are away `
      + `(${counters.away} now) are dropped at once, as is anyone whose link breaks later. This cannot be undone.`,
    withReason: false,
  });
  return choice && act('drain', {});
}
