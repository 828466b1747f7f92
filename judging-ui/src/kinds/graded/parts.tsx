import { Group, Stack, Text } from '@mantine/core';
import { type ReactElement, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/schemas';
import { Hint } from '../../base/ui';
import { useCampaign } from '../../campaigns/scope';
import { NEXT_QUESTION_KEY } from '../../judging/logic/keymap';
import { KeyLine } from '../../judging/screen/KeyLine';
import type { ContestedProps, EvidenceProps } from '../item-form';
import { useTitles } from '../scales';
import { Context } from './GradedSheet';
import { SHIFT } from './keys';
import { TextPane } from './TextPane';
import { type Grade, type Shown, sheetsOf } from './texts';

type Judged = Shown & { id: string; labels?: Grade[] };

export function Evidence({ view, items }: EvidenceProps<Judged>): ReactElement {
  const { language } = useCampaign();
  const sheets = useMemo(() => {
    const rows = items.map((item) => ({ ...item, opinions: item.labels }));
    return sheetsOf(rows, view.documents);
  }, [view, items]);
  return (
    <div className="graded-evidence">
      {sheets.map(({ text, rows }) => {
        const [row] = rows;
        return (
          <Stack key={row?.id} gap="xs">
            {row && <Statement {...row} />}
            <TextPane text={text} rows={rows} current={row} question={view.question.text} language={language} />
            {row?.context && <Context context={row.context} language={language} />}
          </Stack>
        );
      })}
    </div>
  );
}

function Statement({ scale, statement }: Pick<Shown, 'scale' | 'statement'>): ReactElement {
  const { language } = useCampaign();
  return (
    <div>
      <Hint>{useTitles().ofScale(scale)}</Hint>
      <Text fw={600} lang={language}>
        {statement}
      </Text>
    </div>
  );
}

export function Excerpt({ item }: { item: Shown & { documents?: Schemas['Document'][] } }): ReactElement {
  const { t } = useTranslation('graded');
  return (
    <Stack gap={4} mt={4}>
      <Statement {...item} />
      {item.source === 'corpus' && <Hint>{t('document', { id: item.read })}</Hint>}
    </Stack>
  );
}

export function Contested({ response, children }: ContestedProps): ReactElement {
  const { t } = useTranslation('graded');
  const { language } = useCampaign();
  const { ofScale } = useTitles();
  const { scale, passage, document, answer } = response;
  return (
    <Stack gap={2}>
      <Group gap="xs">
        {scale && <Hint span>{ofScale(scale)}</Hint>}
        {children}
      </Group>
      {passage && <b lang={language}>{passage}</b>}
      {document !== null ? (
        <Hint>{t('document', { id: document })}</Hint>
      ) : (
        <Hint lineClamp={3} lang={language}>
          {answer}
        </Hint>
      )}
    </Stack>
  );
}

export function KeyHelp(): ReactElement {
  const { t } = useTranslation(['graded', 'judging']);
  return (
    <>
      <KeyLine keys={['0–9']}>{t('help.grade')}</KeyLine>
      <KeyLine keys={['A–Z', `${SHIFT}A–Z`]}>{t('help.mark')}</KeyLine>
      <KeyLine keys={[t('judging:keys.enter')]}>{t('help.confirm')}</KeyLine>
      <KeyLine keys={['↑', '↓']}>{t('help.rows')}</KeyLine>
      <KeyLine keys={['←', '→']}>{t('help.texts')}</KeyLine>
      <KeyLine keys={[t('judging:keys.pageUp'), t('judging:keys.pageDown')]}>{t('help.scroll')}</KeyLine>
      <KeyLine keys={[NEXT_QUESTION_KEY]}>{t('help.next')}</KeyLine>
    </>
  );
}
