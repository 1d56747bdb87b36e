// Reads the router every two seconds, and shows its state, its figures and its bans.
import { ban, button, drain, enableActions, lift } from './actions.js';
import { showCharts } from './charts.js';
import { $, ask, bytes, count, duration, element, entries, millis, notify, plural, reconcile, refreshNow, setText } from './common.js';
import { refreshSessions } from './sessions.js';

const REFRESH_MILLIS = 2000;

/** What it means when the router does not answer. */
const OUTAGES = {
  unreachable: 'The router does not answer. This page keeps trying.',
  drained: 'The router was draining and has stopped, as it does when the drain is over. This page waits for its successor.',
};

/** The router's last report. */
let latest;

function showState(state, detail = '') {
  const answers = state === 'serving' || state === 'draining';
  $('#state').className = `pill ${state}`;
  setText($('#state'), state + detail);
  setText($('#outage'), OUTAGES[state] ?? '');
  $('#outage').hidden = !(state in OUTAGES);
  $('#drain').disabled = state !== 'serving';
  document.body.classList.toggle('stale', !answers);
  enableActions(answers);
}

function showStatus(status) {
  latest = status;
  const left = status.drainSecondsLeft;
  showState(status.state, left === undefined ? '' : `, ${duration(left)} left`);
  document.title = `${status.id} · Waystation`;
  document.body.classList.toggle('read-only', !status.actions);
  setText($('#identity'), `${status.id} · port ${status.port} · ${status.release} · up ${duration(status.uptimeMillis / 1000)}`);
  showTiles(status);
  showReasons(status.counters);
  reconcile($('#bans'), status.bans, range => range, range => ({
    node: element('li', range, button('Lift', () => lift(range))),
  }));
}

function showTiles({ counters, limits, loopDelayMillis }) {
  const tiles = [
    ['Players', count(counters.members - counters.spectators), 'in sessions'],
    ['Sessions', count(counters.sessions), `of ${count(limits.sessions)}`],
    ['Connections', count(counters.connections), `of ${count(limits.connections)}`],
    ['Memory', bytes(counters.memory_bytes), `of ${bytes(limits.memory)}`],
    ['Backlog', bytes(counters.backlog_bytes), 'waiting for players'],
    ['Loop delay', millis(loopDelayMillis), 'longest in 2 s'],
  ];
  // The games on many routers use none of these.
  if (counters.spectators || counters.accounts || counters.store_entries || counters.store_writes) {
    tiles.push(
      ['Spectators', count(counters.spectators), 'without a seat'],
      ['Accounts', count(counters.accounts), `of ${plural(counters.members, 'member')}`],
      ['Shared maps', bytes(counters.store_bytes), `in ${entries(counters.store_entries)}`]);
  }
  if (counters.sessions_surviving || counters.sessions_recovering || counters.recoveries || counters.recoveries_failed || counters.sessions_moved) {
    tiles.push(
      ['Can outlive it', count(counters.sessions_surviving), `of ${plural(counters.sessions, 'session')}`],
      ['Recovered here', count(counters.recoveries), `${count(counters.sessions_recovering)} under way, ${count(counters.recoveries_failed)} failed`],
      ['Moved away', count(counters.sessions_moved), 'to a successor']);
  }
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

/** Gives false if there is no use in asking again until a token is typed. */
async function refresh() {
  try {
    showStatus(await ask('status'));
    showCharts((await ask('history')).samples);
    await refreshSessions();
    showSignIn(false);
  } catch (error) {
    if (error.status === 401) {
      // Another token may have been typed while this one was on its way.
      if (error.token === sessionStorage.getItem('token')) showSignIn(true);
      return false;
    }
    showState(latest?.state === 'draining' ? 'drained' : 'unreachable');
    if (error.status) setText($('#outage'), `The answer is an error (${error.status}). This page keeps trying.`);
  }
  return true;
}

$('#sign-in').onsubmit = event => {
  event.preventDefault();
  sessionStorage.setItem('token', $('#token').value.trim());
  event.target.reset();
  notify('');
  refreshNow();
};
$('#ban').onsubmit = async event => {
  event.preventDefault();
  if (await ban($('#range').value.trim())) $('#ban').reset();
};
// A router with no games stops before the next report, so the answer is all that tells of the drain.
$('#drain').onclick = async () => {
  if (await drain(latest)) latest.state = 'draining';
};
$('#notice').onclick = () => notify('');
document.onvisibilitychange = refreshNow;

// One round at a time. A call for another during a round starts it straight after.
let wake;
addEventListener('refresh', () => wake());
for (;;) {
  const calledFor = new Promise(resolve => wake = resolve);
  const again = await refresh();
  const timer = again && !document.hidden ? setTimeout(wake, REFRESH_MILLIS) : undefined;
  await calledFor;
  clearTimeout(timer);
}
