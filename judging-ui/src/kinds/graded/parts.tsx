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

const NO_DOCUMENTS: Schemas['Document'][] = [];

export function Evidence({ view, items }: EvidenceProps<Judged>): ReactElement {
  return (
    <Stack>
      {items.map((item) => (
        <Texts key={item.id} question={view.question.text} documents={view.documents} item={item} />
      ))}
    </Stack>
  );
}

/** All that a judge reads for one item, with the words that its judges marked. */
function Texts(props: { question: string; documents: Schemas['Document'][]; item: Judged }): ReactElement | null {
  const { question, documents, item } = props;
  const { language } = useCampaign();
  const { ofScale } = useTitles();
  const [sheet] = useMemo(() => sheetsOf([{ ...item, opinions: item.labels }], documents), [item, documents]);
  const row = sheet?.rows[0];
  if (!sheet || !row) return null;
  return (
    <Stack gap="xs" className="graded-evidence">
      <div>
        <Hint>{ofScale(row.scale)}</Hint>
        <Text fw={600} lang={language}>
          {row.statement}
        </Text>
      </div>
      <TextPane {...sheet} current={row} question={question} language={language} />
      {row.context && <Context context={row.context} language={language} />}
    </Stack>
  );
}

/** A long text scrolls in its place. */
export function Excerpt({ item }: { item: Judged & { withTexts?: Schemas['GradedPracticeContent'] } }): ReactElement {
  const { question = '', documents = NO_DOCUMENTS } = item.withTexts ?? {};
  return (
    <div className="graded-excerpt">
      <Texts question={question} documents={documents} item={item} />
    </div>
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
