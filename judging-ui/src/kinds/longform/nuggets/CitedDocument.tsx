import { CloseButton, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Hint, QueryBoundary, useGet } from '../../../base/ui';
import { useTask } from '../../../campaigns/scope';
import classes from './nuggets.module.css';
import { NUGGETS } from './queries';

interface Props {
  question: string;
  id: string;
  onClose: () => void;
}

export function CitedDocument({ question, id, onClose }: Props): ReactElement {
  const { t } = useTranslation('nuggets');
  const { path, campaign } = useTask();
  const query = useGet(`${NUGGETS}/questions/{question}/document`, { path: { ...path, question }, query: { id } });
  const name = t('reading.document', { id });
  return (
    <div className={classes.pane} role="group" aria-label={name} tabIndex={0}>
      <Group justify="space-between" wrap="nowrap" className={classes.unselectable}>
        <Text size="xs" fw={700} c="dimmed">
          {name}
        </Text>
        <CloseButton aria-label={t('reading.close')} onClick={onClose} />
      </Group>
      <QueryBoundary query={query}>
        {({ versions }) =>
          versions.length === 0 ? (
            <Hint>{t('reading.absent')}</Hint>
          ) : (
            versions.map(({ title, text, source }, place) => (
              <div key={place} className={classes.answer}>
                {source === 'run' && <Hint className={classes.unselectable}>{t('reading.copy')}</Hint>}
                <div className={classes.document} lang={campaign.language}>
                  {title && (
                    <Text inherit fw={700}>
                      {title}
                    </Text>
                  )}
                  {text}
                </div>
              </div>
            ))
          )
        }
      </QueryBoundary>
    </div>
  );
}
