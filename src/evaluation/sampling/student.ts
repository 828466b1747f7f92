import { memoize } from '../collections.js';

/** The chance that Student's t is further from 0 than `t`. The series is exact for whole degrees of freedom. */
export function twoSidedP(t: number, freedom: number): number {
  const angle = Math.atan(Math.abs(t) / Math.sqrt(freedom));
  const cosine = Math.cos(angle);
  const isOdd = freedom % 2 === 1;
  let term = isOdd ? cosine : 1;
  let series = 0;
  for (let power = isOdd ? 1 : 0; power <= freedom - 2; power += 2) {
    series += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  const within = isOdd ? ((angle + Math.sin(angle) * series) * 2) / Math.PI : Math.sin(angle) * series;
  return Math.max(0, 1 - within);
}

/** How many standard errors a 95% interval has on each side. */
export const criticalT = memoize((freedom: number): number => {
  let low = 0;
  let high = 16;
  while (high - low > 1e-10) {
    const middle = (low + high) / 2;
    if (twoSidedP(middle, freedom) > 0.05) low = middle;
    else high = middle;
  }
  return low;
});
