// Shows /api/world. Handles are whatever players typed, so text reaches the page only through textContent.

const REFRESH_MILLIS = 2000;
const UNITS = [{ size: 86400, unit: 'd' }, { size: 3600, unit: 'h' }, { size: 60, unit: 'min' }];
const $ = id => document.getElementById(id);
const key = owner => owner.slice(0, 12);
const party = side => `${side.handle} (${key(side.owner)}), craft ${side.craftId}`;

function gap(seconds) {
  if (seconds === null) return '';
  const { size, unit } = UNITS.find(each => Math.abs(seconds) >= 2 * each.size) ?? { size: 1, unit: 's' };
  return `${Math.round(seconds / size)} ${unit}`;
}

/** Leaves equal text alone, so that a key which is being copied stays selected. */
function fill(body, rows) {
  while (body.rows.length > rows.length) body.deleteRow(-1);
  rows.forEach((texts, index) => {
    const row = body.rows[index] ?? body.insertRow();
    texts.forEach((text, column) => {
      const cell = row.cells[column] ?? row.insertCell();
      if (cell.textContent !== text) cell.textContent = text;
    });
  });
}

function show(world) {
  const there = world.players.filter(player => player.status !== 'offline').length;
  $('summary').textContent = `${there} of ${world.players.length} players are there.`
    + (world.frontier ? ` New players start at ${world.frontier}.` : '')
    + (world.allowListOnly ? ' Only allowed keys may join.' : '');
  fill($('players'), world.players.map(player => [
    player.handle,
    key(player.owner),
    player.status + (world.banned.includes(player.owner) ? ', banned' : ''),
    gap(player.clockGapSeconds),
    player.lastSeen ?? '',
  ]));
  fill($('docks'), world.docks.map(dock =>
    [dock.id, dock.phase, party(dock.owner), party(dock.guest), dock.heldByHub ?? '', dock.flags.join(', ')]));
  fill($('incidents'), world.incidents.map(incident => [`${incident.id}`, incident.message]).reverse());
}

async function refresh() {
  const token = sessionStorage.getItem('token');
  try {
    const response = await fetch('api/world', { headers: token ? { Authorization: `Bearer ${token}` } : {} });
    $('sign-in').hidden = response.status !== 401;
    if (response.ok) show(await response.json());
    else if (response.status === 401) $('summary').textContent = token ? 'That token is wrong.' : 'This hub needs its admin token.';
    else $('summary').textContent = `The hub answered ${response.status}.`;
  } catch {
    $('summary').textContent = 'The hub does not answer, so what follows is out of date.';
  }
}

$('sign-in').addEventListener('submit', event => {
  event.preventDefault();
  sessionStorage.setItem('token', /** @type {HTMLInputElement} */ ($('token')).value.trim());
  refresh();
});
refresh();
setInterval(refresh, REFRESH_MILLIS);

export {};
