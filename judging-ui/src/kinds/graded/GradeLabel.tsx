import './graded.css';
import type { CSSProperties, ReactElement } from 'react';
import type { Scale } from '../../../../src/evaluation/judging';
import { useTask } from '../../campaigns/scope';
import { useLanguage } from '../../base/i18n/language';
import type { Language } from '../../../../src/evaluation/language';
import { scalesIn } from '../scales';

/** How good a grade is, from 0 to 1. A mean of grades is its own number. */
function shareOf(grade: string, scale: Scale | undefined): number {
  const numbers = scale?.categories.map(({ number = 0 }) => number) ?? [];
  const number = scale?.categories.find(({ value }) => value === grade)?.number ?? Number(grade);
  const lowest = Math.min(...numbers);
  return Math.min(1, Math.max(0, (number - lowest) / (Math.max(...numbers) - lowest) || 0));
}

export function toneOf(grade: string, scale: Scale | undefined): 'high' | 'middle' | 'low' {
  const share = shareOf(grade, scale);
  return share > 0.7 ? 'high' : share < 0.3 ? 'low' : 'middle';
}

const SIGNS = { high: '✓', middle: '½', low: '✕' };

/** For a button that has no room for the grade's title. */
export const signOf = (grade: string, scale: Scale | undefined): string => SIGNS[toneOf(grade, scale)];

/** A mean falls between the scale's categories, and has no title. So a grade that is a number keeps it beside its name. */
function gradeTitle(grade: string, scale: Scale | undefined, language: Language): string {
  const category = scale?.categories.find(({ value }) => value === grade);
  const title = category?.title[language] ?? grade;
  if (!/^-?\d+(\.\d+)?$/.test(grade)) return title;
  const number = Number(grade).toLocaleString(language, { maximumFractionDigits: 2 });
  return title === grade ? number : `${number} · ${title}`;
}

/** A disc that is as full as the grade is good, so that colour is never the only sign. */
function GradeDisc({ grade, scale }: { grade: string; scale: Scale | undefined }): ReactElement {
  return <span className="grade-disc" style={{ '--share': `${100 * shareOf(grade, scale)}%` } as CSSProperties} />;
}

interface Props {
  grade: string;
  scale: Scale | undefined;
  strong?: boolean;
}

export function GradeBadge({ grade, scale, strong }: Props): ReactElement {
  return (
    <span className="grade-badge" data-tone={toneOf(grade, scale)} data-strong={strong || undefined}>
      <GradeDisc grade={grade} scale={scale} />
      {gradeTitle(grade, scale, useLanguage())}
    </span>
  );
}

/** A grade of the current task. */
export function GradeLabel({
  label,
  scale,
  strong,
}: {
  label: string;
  scale?: string;
  strong?: boolean;
}): ReactElement {
  const scales = scalesIn(useTask().task);
  const hasLabel = ({ categories }: Scale): boolean => categories.some(({ value }) => value === label);
  const own = scale === undefined ? scales.find(hasLabel) : scales.find(({ id }) => id === scale);
  return <GradeBadge grade={label} scale={own} strong={strong} />;
}
