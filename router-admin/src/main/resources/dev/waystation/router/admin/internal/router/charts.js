// The charts. Each is drawn in a square of 100 units, which the style sheet stretches.
import { $, bytes, count, duration, element, millis, setText } from './common.js';

const SHORTEST_SPAN_MILLIS = 60_000;

const amount = field => now => now[field];
const rate = field => (now, before) => (now[field] - before[field]) * 1000 / (now.uptimeMillis - before.uptimeMillis);

/** Tops whose halves are round numbers too. */
function decimalTop(most) {
  const step = 10 ** Math.floor(Math.log10(Math.max(most, 1)));
  return step * [2, 4, 6, 8, 10].find(factor => step * factor >= most);
}
const binaryTop = most => 2 ** Math.ceil(Math.log2(Math.max(most, 2048)));

const charts = [
  chart('Players', count, decimalTop, { players: amount('players'), sessions: amount('sessions') }),
  chart('Traffic a second', bytes, binaryTop, { out: rate('bytesOut'), in: rate('bytesIn') }),
  chart('Messages a second', count, decimalTop, { out: rate('deliveries'), in: rate('messages') }),
  chart('Loop delay', millis, decimalTop, { longest: amount('loopDelayMillis') }),
];

export function showCharts(samples) {
  charts.forEach(show => show(samples));
}

function shape(tag, attributes) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  return node;
}

function chart(title, format, topOf, measures) {
  const series = Object.entries(measures).map(([name, measure], index) => ({
    name,
    measure,
    label: element(`span.series-${index}`),
    area: shape('path', { class: `area series-${index}` }),
    line: shape('path', { class: `line series-${index}` }),
  }));
  const cursor = shape('path', { class: 'cursor' });
  const plot = shape('svg', { viewBox: '0 0 100 100', preserveAspectRatio: 'none', role: 'img', 'aria-label': title });
  plot.append(
    shape('path', { class: 'grid', d: 'M0 0H100M0 50H100M0 100H100' }),
    ...series.flatMap(one => [one.area, one.line]).reverse(),
    cursor);
  const values = [1, 0.5, 0].map(share => ({ share, label: element('span') }));
  const [since, until] = [element('span'), element('span')];
  $('#charts').append(element('section.card',
    element('div.heading', element('h2', title), element('div.legend', ...series.map(one => one.label))),
    element('div.plot', element('div.values', ...values.map(value => value.label)), plot, element('div.times', since, until))));

  let points = [];
  let pointer = null;

  // The legend gives the values under the pointer, or else the newest.
  function showLegend() {
    const point = points.find(({ x }) => pointer !== null && x >= pointer) ?? points.at(-1);
    series.forEach((one, index) => setText(one.label, point ? `${format(point.values[index])} ${one.name}` : one.name));
    setText(until, point?.age ? `showing ${duration(point.age / 1000)} ago` : 'now');
    cursor.setAttribute('d', point && pointer !== null ? `M${point.x} 0V100` : '');
  }

  plot.onpointermove = event => {
    const box = plot.getBoundingClientRect();
    pointer = 100 * (event.clientX - box.left) / box.width;
    showLegend();
  };
  plot.onpointerleave = () => {
    pointer = null;
    showLegend();
  };

  return samples => {
    const ageOf = sample => samples.at(-1).uptimeMillis - sample.uptimeMillis;
    const span = Math.max(SHORTEST_SPAN_MILLIS, samples.length > 1 ? ageOf(samples[1]) : 0);
    points = samples.slice(1).map((sample, index) => ({
      age: ageOf(sample),
      x: 100 - 100 * ageOf(sample) / span,
      values: series.map(one => one.measure(sample, samples[index])),
    }));
    const top = topOf(Math.max(0, ...points.flatMap(point => point.values)));
    series.forEach((one, index) => {
      const path = points.map(point => `${point.x} ${100 - 100 * point.values[index] / top}`).join('L');
      one.line.setAttribute('d', path && `M${path}`);
      one.area.setAttribute('d', path && `M${path}V100H${points[0].x}Z`);
    });
    values.forEach(value => setText(value.label, format(top * value.share)));
    setText(since, `${duration(span / 1000)} ago`);
    showLegend();
  };
}
