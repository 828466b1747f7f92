import { Group, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { keyTexts } from '../../../../src/evaluation/answer-groups';
import { useParams } from 'react-router';
import { Fact, Facts, PageLink, QueryBoundary, Section, useGet } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { STEADY } from '../../judging/adjudication/queries';
import { formOf } from '../../kinds/forms';
import type { CaseFile } from '../../kinds/item-form';
import { scalesIn } from '../../kinds/scales';
import { TaskLabel } from '../../kinds/TaskLabel';
import { Contested, Outcome, Words } from './parts';
import { CASES } from './queries';
import { RulingForm } from './RulingForm';

export function CasePage(): ReactElement {
  const { t } = useTranslation('appeals');
  const { appeal = '' } = useParams();
  const { task, path } = useTask();
  const form = formOf(task);
  // An appeal must not slip in unnoticed while the reply is being written.
  const query = useGet(`${CASES}/{appeal}`, { path: { ...path, appeal } }, STEADY);
  return (
    <Stack>
      <PageLink to="..">{t('case.back')}</PageLink>
      <QueryBoundary query={query}>
        {(file) => (
          <SimpleGrid cols={{ base: 1, md: 2 }} style={{ alignItems: 'start' }}>
            <Stack>
              <Hearing file={file} />
              <Section
                title={t('case.decision')}
                aside={<Outcome decision={file.case.decision} scale={file.case.scale} />}
              >
                {file.case.decision ? (
                  <Words title={t('reply')}>{file.case.decision.reply}</Words>
                ) : (
                  <RulingForm file={file} />
                )}
              </Section>
            </Stack>
            <form.Evidence view={file.sheet} items={file.sheet.items} />
          </SimpleGrid>
        )}
      </QueryBoundary>
    </Stack>
  );
}

function Hearing({ file }: { file: CaseFile }): ReactElement {
  const { t } = useTranslation('appeals');
  const { task } = useTask();
  const form = formOf(task);
  const { question, items } = file.sheet;
  const subject = file.case;
  const key = keyTexts(question).join(' | ');
  const reason = form.appeals?.reasonToShow(file);
  const shown = (value: object): ReactElement => (
    <>
      <TaskLabel label={form.labelOf(value, scalesIn(task))} scale={subject.scale} /> {form.detailOf?.(value)}
    </>
  );
  return (
    <Section title={`${question.id} · ${question.text}`}>
      <Contested {...subject} />
      <Facts>
        {key !== '' && <Fact name={t('case.key')}>{key}</Fact>}
        {items.map(({ labels, verdict, ...item }) => (
          <Fact key={item.id} name={reason ?? t('case.labels')}>
            {reason && <Text inherit>{form.summaryOf(item)}</Text>}
            {labels.length === 0 && t('case.noLabel')}
            {labels.map((one, index) => (
              <Group key={index} gap={6} mt={4}>
                {shown(one)} {one.comment && <q>{one.comment}</q>}
              </Group>
            ))}
            {verdict && (
              <Group gap={6} mt={6}>
                {t('case.verdict')} {shown(verdict)}
              </Group>
            )}
          </Fact>
        ))}
      </Facts>
      {subject.appeals.map(({ id, reasons }) => (
        <Words key={id} title={t('reasons')}>
          {reasons}
        </Words>
      ))}
    </Section>
  );
}
