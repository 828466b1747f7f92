import type { ReactElement } from 'react';
import { useUrlFilters } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { formOf } from '../../kinds/forms';

export function QuestionPage(): ReactElement {
  const question = useUrlFilters<'question'>().get('question');
  const form = formOf(useTask().task);
  return <form.Review key={question} question={question} />;
}
