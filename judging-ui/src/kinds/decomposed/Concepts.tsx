import { Title } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { TaskUpload } from '../uploads';

export function Concepts(): ReactElement {
  const { t } = useTranslation('kinds');
  return (
    <>
      <Title order={3}>{t('concepts.title')}</Title>
      <TaskUpload<Schemas['QuestionFileReport']>
        route="concept-file"
        help={t('concepts.help')}
        warning={t('concepts.warning')}
        outcome={({ changed }) => t('concepts.done', { count: changed.length })}
      />
    </>
  );
}
