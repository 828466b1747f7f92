import { createTheme, type CSSVariablesResolver, darken, lighten, luminance } from '@mantine/core';

const SANS = 'system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", "Liberation Sans", sans-serif';
const SERIF = 'Charter, "Iowan Old Style", "Palatino Linotype", Georgia, "Noto Serif", "Liberation Serif", serif';

export const theme = createTheme({
  primaryColor: 'ink',
  primaryShade: { light: 7, dark: 6 },
  black: '#1b2130',
  // prettier-ignore
  colors: {
    ink: ['#f1f4fb', '#e0e7f6', '#c3d0ed', '#a9bce6', '#93abe0', '#6584c9', '#4565b0', '#2f4b8c', '#263d73', '#1d305b'],
    dark: ['#e2e5ec', '#c5cad6', '#aab1c0', '#7b8498', '#454d60', '#333a4a', '#262c3a', '#1b202c', '#151923', '#0f121a'],
  },
  fontFamily: SANS,
  headings: {
    fontFamily: SERIF,
    fontWeight: '700',
    sizes: { h1: { fontSize: '1.9rem' }, h2: { fontSize: '1.4rem' }, h3: { fontSize: '1.15rem' } },
  },
  defaultRadius: 'sm',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    // A link in a sentence must not differ by its colour alone.
    Anchor: { defaultProps: { underline: 'always' } },
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fz: 'xs', fw: 600, miw: 'max-content' } },
    Breadcrumbs: { styles: { breadcrumb: { overflowWrap: 'anywhere' } } },
    Card: { defaultProps: { withBorder: true, padding: 'lg' } },
    // Every number that is typed is a count.
    NumberInput: { defaultProps: { allowDecimal: false, allowNegative: false, hideControls: true } },
    // On a phone, its choices do not fit on one line.
    SegmentedControl: { styles: { root: { flexWrap: 'wrap' } } },
  },
});

/** WCAG AA asks for 4.5; the margin covers striped and tinted backgrounds. */
const CONTRAST = 5.4;

function contrast(first: string, second: string): number {
  const ratio = (luminance(first) + 0.05) / (luminance(second) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** Moves a colour away from another until text in one can be read on the other. */
function apartFrom(other: string, color: string): string {
  const shift = luminance(other) > 0.5 ? darken : lighten;
  let shifted = color;
  for (let step = 1; step <= 50 && contrast(shifted, other) < CONTRAST; step++) shifted = shift(color, step / 50);
  return shifted;
}

/** Mantine's own shades are often too pale for WCAG AA. With these, any colour name is, if given without a shade. */
export const readableColors: CSSVariablesResolver = ({ colors, white }) => {
  const light: Record<string, string> = {
    '--mantine-color-dimmed': '#565e70',
    '--mantine-color-placeholder': '#687082',
  };
  const dark: Record<string, string> = { '--mantine-color-placeholder': colors.dark[2] };

  for (const [name, shades] of Object.entries(colors)) {
    const color = `--mantine-color-${name}`;
    light[`${color}-filled`] = light[`${color}-outline`] = apartFrom(white, shades[7]);
    light[`${color}-filled-hover`] = darken(apartFrom(white, shades[7]), 0.15);
    light[`${color}-light-color`] = apartFrom(shades[1], shades[9]);
    dark[`${color}-filled`] = apartFrom(white, shades[6]);
    dark[`${color}-filled-hover`] = darken(apartFrom(white, shades[6]), 0.15);
    dark[`${color}-text`] = dark[`${color}-outline`] = apartFrom(colors.dark[6], shades[4]);
    // Nearly white by default, which would make a red “Withdraw” look like any other button.
    dark[`${color}-light-color`] = apartFrom(darken(shades[9], 0.5), apartFrom(colors.dark[5], shades[3]));
  }
  for (const scheme of [light, dark]) {
    scheme['--mantine-color-error'] = 'var(--mantine-color-red-text)';
    scheme['--mantine-color-success'] = 'var(--mantine-color-teal-text)';
  }
  return { variables: {}, light, dark };
};
