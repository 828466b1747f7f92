import { Anchor } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { taskPath } from '../campaigns/paths';
import { useCampaign } from '../campaigns/scope';

export function EditQuestionLink({ task, question }: { task: string; question: string }): ReactElement {
  const { t } = useTranslation('questions');
  const to = `${taskPath(useCampaign().id, task)}/questions?edit=${encodeURIComponent(question)}`;
  return (
    <Anchor component={Link} to={to} inherit underline="always">
      {t('form.edit', { id: question })}
    </Anchor>
  );
}
