import type { ReactElement } from 'react';
import { NotFoundPage, useUrlFilters } from '../../base/ui';
import { useParams } from 'react-router';
import { useTask } from '../../campaigns/scope';
import { formOf } from '../../kinds/forms';

export function QuestionPage(): ReactElement {
  const question = useUrlFilters<'question'>().get('question');
  const form = formOf(useTask().task);
  const { page = '' } = useParams();
  const Page = new Map(Object.entries({ items: form.Review, ...form.reviewPages })).get(page) ?? NotFoundPage;
  return <Page key={question} question={question} />;
}
