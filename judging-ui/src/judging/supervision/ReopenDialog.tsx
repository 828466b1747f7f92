import { NativeSelect } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { useTask } from '../../campaigns/scope';
import { useQuestions } from '../../questions/queries';
import { JUDGING } from './queries';
import { SetAsideDialog } from './SetAsideDialog';

/** Without a question, it asks which one. */
export function ReopenDialog({ id, onClose }: { id?: string; onClose: () => void }): ReactElement {
  const { t } = useTranslation('supervision');
  const { task, path } = useTask();
  const { data: questions = [] } = useQuestions();
  const [question, setQuestion] = useState(id ?? '');
  const [tried, setTried] = useState(false);
  const params = { path: { ...path, question } };
  const isValid = (): boolean => {
    setTried(true);
    return question !== '';
  };
  const choices = questions
    .filter(({ withdrawn }) => !withdrawn)
    .map((one) => ({ value: one.id, label: `${one.id} · ${one.text}` }));
  return (
    <SetAsideDialog
      title={id === undefined ? t('reopen.any') : t('reopen.title', { id })}
      label={t('reopen.button')}
      effect={t('reopen.effect') + (task.judgingEnded ? ` ${t('reopen.ended')}` : '')}
      act={(body) => unwrap(api.POST(`${JUDGING}/questions/{question}/reopening`, { params, body }))}
      isValid={isValid}
      onClose={onClose}
    >
      {id === undefined && (
        <NativeSelect
          label={t('reopen.question')}
          required
          data-autofocus
          data={[{ value: '', label: '' }, ...choices]}
          value={question}
          error={tried && question === '' && t('reopen.choose')}
          onChange={(event) => setQuestion(event.currentTarget.value)}
        />
      )}
    </SetAsideDialog>
  );
}
