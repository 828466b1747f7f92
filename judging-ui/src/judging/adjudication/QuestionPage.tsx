import type { ReactElement } from 'react';
import { useTask } from '../../campaigns/scope';
import { formOf } from '../../kinds/forms';
import { useUrlFilters } from '../../base/shared/useUrlFilters';

export function QuestionPage(): ReactElement {
  const question = useUrlFilters<'question'>().get('question');
  const form = formOf(useTask().task);
  return <form.Review key={question} question={question} />;
}
