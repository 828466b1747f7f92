import * as Plot from '@observablehq/plot';
import { type Frame, OPEN_COLOR, WIDTH } from './plots';

/** A run's scores on two measures, each with the best that missing verdicts could give. */
export interface Spot {
  run: string;
  x: number;
  y: number;
  xUpper: number;
  yUpper: number;
}

const HEIGHT = 400;
const MARGIN = { marginTop: 56, marginLeft: 56, marginBottom: 46, marginRight: 40 };
/** Beyond this, names would cover one another, and show only under the pointer. */
const MOST_NAMED = 20;

const isOpen = ({ x, y, xUpper, yUpper }: Spot): boolean => xUpper > x || yUpper > y;

/** `y` is a share. A run that awaits verdicts has a box up to where they could take it. */
export function scatterPlot({ title, axis, locale, open }: Frame, yAxis: string, spots: Spot[]): SVGSVGElement {
  const tickFormat = (value: number): string => value.toLocaleString(locale);
  const corner = (dx: number, dy: number): Plot.TextOptions & Plot.DotOptions => ({
    frameAnchor: 'top-left',
    dx: dx - MARGIN.marginLeft,
    dy: dy - MARGIN.marginTop,
  });
  const legend = [
    Plot.dot([0], { ...corner(14, 34), fill: OPEN_COLOR, symbol: 'square', r: 4.5 }),
    Plot.text([open], { ...corner(24, 34), lineAnchor: 'middle' }),
  ];
  const box = { x1: 'x', x2: 'xUpper', y1: 'y', y2: 'yUpper', fill: OPEN_COLOR, fillOpacity: 0.35, inset: -2 };
  const axes = { labelAnchor: 'center', labelArrow: false, ticks: 5, grid: true, tickFormat } as const;
  return Plot.plot({
    width: WIDTH,
    height: HEIGHT,
    ...MARGIN,
    style: { background: 'white', color: '#1b2130', fontSize: '12px' },
    x: {
      ...axes,
      label: axis,
      labelOffset: 38,
      domain: [0, Math.max(1, ...spots.map(({ xUpper }) => xUpper))],
      nice: true,
    },
    y: { ...axes, label: yAxis, labelOffset: 48, domain: [0, 1] },
    marks: [
      Plot.text([title], { ...corner(8, 8), fontWeight: 'bold', fontSize: 13 }),
      ...(spots.some(isOpen) ? legend : []),
      Plot.rect(spots.filter(isOpen), box),
      Plot.dot(spots, { x: 'x', y: 'y', fill: '#0072b2', r: 4.5, title: 'run' }),
      Plot.text(spots.length > MOST_NAMED ? [] : spots, { x: 'x', y: 'y', text: 'run', dy: -12 }),
    ],
  }) as SVGSVGElement;
}
