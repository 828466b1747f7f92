import type { ReactElement } from 'react';
import { useUrlFilters } from '../shared/useUrlFilters';
import { Review } from './Review';

export function QuestionPage(): ReactElement {
  const question = useUrlFilters<'question'>().get('question');
  return <Review key={question} question={question} />;
}
