import * as Plot from '@observablehq/plot';
import { isRange } from '../../../../../src/evaluation/ranking';
import type { Schemas } from '../../../base/api/client';
import { scaleFor, type Span } from '../../ScoreBar';

export const WIDTH = 560;
const ROW = 26;
const TOP = 56;
const BOTTOM = 46;
const CHARACTER = 6.8;
const LONGEST_NAME = 30;
/** Okabe and Ito's colours, which colour-blind readers tell apart. */
const COLORS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];
const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'cross'] as const;

export interface Frame {
  title: string;
  axis: string;
  /** From top to bottom. */
  runs: string[];
  locale: string;
  width?: number;
  /** What the legend calls the part of a score that awaits verdicts. */
  open: string;
}

export interface Point {
  run: string;
  series: string;
  value: number;
  upper?: number | null;
}

type Key = { name: string; color: string; symbol?: (typeof SYMBOLS)[number] };

export const OPEN_COLOR = '#f2c14e';
const isOpen = ({ value, upper = value }: Pick<Point, 'value' | 'upper'>): boolean => isRange({ value, upper });
const openKey = ({ open }: Frame, points: Pick<Point, 'value' | 'upper'>[]): Key[] =>
  points.some(isOpen) ? [{ name: open, color: OPEN_COLOR }] : [];
const OPEN_BAR = { y: 'run', x1: 'value', x2: 'upper', stroke: OPEN_COLOR, filter: isOpen };

/** The title and the legend are marks, so that a downloaded chart stands alone. */
function plot(
  { title, axis, runs, locale, width = WIDTH }: Frame,
  keys: Key[],
  { marks = [], x, ...options }: Plot.PlotOptions,
): SVGSVGElement {
  const short = (name: string): string =>
    name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 9)}…${name.slice(-8)}` : name;
  const marginLeft = 20 + CHARACTER * Math.max(6, ...runs.map((run) => short(run).length));
  const corner = (dx: number, dy: number): Plot.TextOptions & Plot.DotOptions => ({
    frameAnchor: 'top-left',
    dx: dx - marginLeft,
    dy: dy - TOP,
  });
  let left = 14;
  const legend = keys.flatMap(({ name, color, symbol = 'square' }) => {
    const at = left;
    left += 24 + CHARACTER * name.length;
    return [
      Plot.dot([0], { ...corner(at, 38), fill: color, symbol, r: 4.5 }),
      Plot.text([name], { ...corner(at + 10, 38), lineAnchor: 'middle' }),
    ];
  });
  return Plot.plot({
    width,
    height: TOP + BOTTOM + ROW * runs.length,
    marginLeft,
    marginTop: TOP,
    marginBottom: BOTTOM,
    marginRight: 56,
    style: { background: 'white', color: '#1b2130', fontSize: '12px' },
    x: {
      label: axis,
      labelAnchor: 'center',
      labelArrow: false,
      labelOffset: 38,
      ticks: 5,
      tickFormat: (value: number) => value.toLocaleString(locale),
      ...x,
    },
    y: { domain: runs, label: null, tickSize: 0, tickFormat: short },
    ...options,
    marks: [Plot.text([title], { ...corner(8, 8), fontWeight: 'bold', fontSize: 13 }), ...legend, ...marks],
  }) as SVGSVGElement;
}

type Row = Schemas['SignificanceTable']['runs'][number] & { run: string };

export function intervalPlot(frame: Frame, rows: Row[]): SVGSVGElement {
  const interval = { y: 'run', x1: (row: Row) => row.interval?.[0], x2: (row: Row) => row.interval?.[1] };
  const letters = (row: Row): string => row.groups.join(' ');
  return plot(frame, openKey(frame, rows), {
    x: { zero: true, nice: true, grid: true },
    marks: [
      Plot.ruleY(rows, { ...OPEN_BAR, strokeWidth: 10 }),
      Plot.ruleY(rows, { ...interval, stroke: COLORS[0], strokeWidth: 2 }),
      Plot.dot(rows, { y: 'run', x: 'value', fill: COLORS[0], r: 4.5 }),
      Plot.text(rows, { y: 'run', text: letters, frameAnchor: 'right', textAnchor: 'start', dx: 8 }),
    ],
  });
}

/** From 0 to 1 by default, and wider for points that go beyond. */
function spanOf(points: Point[], span?: Span): [number, number] {
  const { from, to } = scaleFor(
    points.map(({ value, upper = null }) => ({ value, upper })),
    span,
  );
  return [from, to];
}

/** Each series has its own line within a run's row, so that equal scores do not hide one another. */
export function dotPlot(frame: Frame, points: Point[]): SVGSVGElement {
  const names = [...new Set(points.map(({ series }) => series))];
  const keys = names.map((name, place) => ({ name, color: COLORS[place] ?? 'gray', symbol: SYMBOLS[place] }));
  const dots = keys.flatMap(({ name, color, symbol }, place) => {
    const own = points.filter(({ series }) => series === name);
    const dy = 4 * (place - (keys.length - 1) / 2);
    return [
      Plot.ruleY(own, { ...OPEN_BAR, strokeWidth: 3, dy }),
      Plot.dot(own, { y: 'run', x: 'value', fill: color, symbol, r: 4, dy }),
    ];
  });
  return plot(frame, [...keys, ...openKey(frame, points)], {
    x: { domain: spanOf(points), grid: true },
    marks: [Plot.ruleY(frame.runs, { strokeOpacity: 0.12 }), ...dots],
  });
}

export function sharePlot(frame: Frame, keys: Key[], counts: Point[]): SVGSVGElement {
  const order = keys.map(({ name }) => name);
  return plot(frame, keys, {
    x: { tickFormat: (share: number) => share.toLocaleString(frame.locale, { style: 'percent' }) },
    color: { domain: order, range: keys.map(({ color }) => color) },
    marks: [
      Plot.barX(counts, {
        y: 'run',
        x: 'value',
        fill: 'series',
        order,
        offset: 'normalize',
        stroke: 'white',
        title: ({ series, value }: Point) => `${series} · ${value}`,
      }),
    ],
  });
}

/** `series` is the question. The easiest questions come first. */
export function heatMap(frame: Frame, points: Point[], { lowerIsBetter, span }: Schemas['Measure']): SVGSVGElement {
  const [from, to] = spanOf(points, span);
  const color = { type: 'linear' as const, domain: [from, to], range: ['#eef2f8', '#08306b'] };
  const scale = Plot.scale({ color });
  const keys = [0, 0.25, 0.5, 1]
    .map((share) => from + share * (to - from))
    .map((value) => ({
      name: value.toLocaleString(frame.locale),
      color: String(scale.apply(value)),
    }));
  const title = ({ run, series, value }: Point): string => `${series} · ${run} · ${value.toLocaleString(frame.locale)}`;
  const cell = { y: 'run', x: 'series', shapeRendering: 'crispEdges' };
  const isNamed = new Set(points.map(({ series }) => series)).size <= 25;
  return plot(frame, [...keys, ...openKey(frame, points)], {
    x: {
      type: 'band',
      round: false,
      padding: isNamed ? 0.05 : 0,
      tickSize: 0,
      ticks: isNamed ? undefined : [],
      tickFormat: String,
    },
    color,
    marks: [
      Plot.cell(points, {
        ...cell,
        fill: 'value',
        title,
        sort: { x: lowerIsBetter ? 'fill' : '-fill', reduce: 'mean' },
      }),
      Plot.cell(points.filter(isOpen), { ...cell, fill: OPEN_COLOR, insetTop: ROW / 2 }),
    ],
  });
}
