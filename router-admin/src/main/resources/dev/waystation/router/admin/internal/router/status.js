// Reads the router every two seconds, and shows its state, its figures and its bans.
import { showCharts } from './charts.js';
import {
  $, act, ask, ban, button, bytes, confirmAndAct, count, duration, element, millis, notify, reconcile, refreshNow, setText,
} from './common.js';
import { refreshSessions } from './sessions.js';

const REFRESH_MILLIS = 2000;

function showState(state, detail = '') {
  $('#state').className = `pill ${state}`;
  setText($('#state'), state + detail);
  document.body.classList.toggle('stale', state === 'unreachable');
}

function showStatus(status) {
  const left = status.drainSecondsLeft;
  showState(status.state, left === undefined ? '' : `, ${duration(left)} left`);
  document.title = `${status.id} · Waystation`;
  document.body.classList.toggle('read-only', !status.actions);
  setText($('#identity'), `${status.id} · port ${status.port} · ${status.release} · up ${duration(status.uptimeMillis / 1000)}`);
  $('#drain').disabled = status.state !== 'serving';
  showTiles(status);
  showReasons(status.counters);
  reconcile($('#bans'), status.bans, range => range, range => ({
    node: element('li', range, button('Lift', () => act('unban', { address: range }))),
  }));
}

function showTiles({ counters, limits, loopDelayMillis }) {
  const tiles = [
    ['Players', count(counters.members), 'in sessions'],
    ['Sessions', count(counters.sessions), `of ${count(limits.sessions)}`],
    ['Connections', count(counters.connections), `of ${count(limits.connections)}`],
    ['Memory', bytes(counters.memory_bytes), `of ${bytes(limits.memory)}`],
    ['Backlog', bytes(counters.backlog_bytes), 'waiting for players'],
    ['Loop delay', millis(loopDelayMillis), 'longest in 2 s'],
  ];
  reconcile($('#tiles'), tiles, ([name]) => name, ([name]) => {
    const [figure, note] = [element('span'), element('small')];
    return {
      node: element('div.card', element('dt.quiet', name), element('dd', figure, note)),
      update([, value, remark]) {
        setText(figure, value);
        setText(note, remark);
      },
    };
  });
}

function showReasons(counters) {
  const reasons = Object.entries(counters)
    .filter(([name, times]) => times > 0 && /^(closed|refused|slowed|held)_/.test(name))
    .sort(([, one], [, other]) => other - one);
  reconcile($('#reasons'), reasons, ([name]) => name, ([name]) => {
    const total = element('b');
    const words = name.replace(/^(\w+?ed)_/, '$1: ').replaceAll('_', ' ').replace(/^./, first => first.toUpperCase());
    return { node: element('li', words, total), update: ([, times]) => setText(total, count(times)) };
  });
}

function showSignIn(wanted) {
  $('#sign-in').hidden = !wanted;
  $('main').hidden = $('#drain').hidden = wanted;
  if (wanted) {
    showState('signed out');
    notify(sessionStorage.getItem('token') ? 'That is not the admin token.' : '');
    sessionStorage.removeItem('token');
    $('#token').focus();
  }
}

async function refresh() {
  try {
    showStatus(await ask('status'));
    showCharts((await ask('history')).samples);
    await refreshSessions();
    showSignIn(false);
  } catch (error) {
    if (error.status === 401) return showSignIn(true);
    showState('unreachable');
    if (error.status) notify(error.message);
  }
}

$('#sign-in').onsubmit = event => {
  event.preventDefault();
  sessionStorage.setItem('token', $('#token').value.trim());
  event.target.reset();
  notify('');
  refreshNow();
};
$('#ban').onsubmit = event => {
  event.preventDefault();
  ban($('#range').value.trim());
};
$('#drain').onclick = () => confirmAndAct(
  'Drain', 'this router', 'It takes no more players, and stops when its games have ended. This cannot be undone.', 'drain');
$('#notice').onclick = () => notify('');
document.onvisibilitychange = refreshNow;

// One round at a time. A call for another during a round starts it straight after.
let wake;
addEventListener('refresh', () => wake());
for (;;) {
  const calledFor = new Promise(resolve => wake = resolve);
  await refresh();
  const timer = document.hidden || !$('#sign-in').hidden ? undefined : setTimeout(wake, REFRESH_MILLIS);
  await calledFor;
  clearTimeout(timer);
}
