import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { PageLink } from '../base/ui';
import { taskPath } from '../campaigns/paths';
import { useCampaign } from '../campaigns/scope';

export function EditQuestionLink({ task, question }: { task: string; question: string }): ReactElement {
  const { t } = useTranslation('questions');
  const to = `${taskPath(useCampaign().id, task)}/questions?edit=${encodeURIComponent(question)}`;
  return (
    <PageLink to={to} inherit>
      {t('form.edit', { id: question })}
    </PageLink>
  );
}
