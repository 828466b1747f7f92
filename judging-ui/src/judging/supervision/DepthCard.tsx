import { Badge, Button, Table, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { useTask } from '../../campaigns/scope';
import { ScrollingTable } from '../../campaigns/ScrollingTable';
import { Section } from '../../campaigns/Section';
import { ControlDialog } from './dialogs';
import { JUDGING } from './queries';
import { useFigures } from './wording';

type Option = Schemas['DepthOption'];

const COLUMNS = ['needed', 'itemsSaved', 'labelsSaved', 'hoursSaved', 'range', 'choice'] as const;

export function DepthCard({ depths }: { depths: Option[] }): ReactElement {
  const { t } = useTranslation('supervision');
  const { task, path } = useTask();
  const { count, hours, coefficient } = useFigures();
  const [asked, setAsked] = useState<Option | null>(null);
  const nameOf = ({ depth }: Option): string => (depth === null ? t('depth.all') : t('depth.ranks', { count: depth }));
  const figuresOf = (option: Option): string[] => [
    count(option.labelsNeeded),
    count(option.itemsSaved),
    count(option.labelsSaved),
    hours(option.hoursSaved),
    option.widestRange === 0 ? t('depth.exact') : t('depth.upTo', { width: coefficient(option.widestRange) }),
  ];
  const effectOf = ({ depth, labelsNeeded, widestRange }: Option): string =>
    [
      t(depth === null ? 'depth.effectAll' : 'depth.effect'),
      t('depth.thenNeeded', { count: labelsNeeded }),
      widestRange > 0 ? t('depth.thenRange', { width: coefficient(widestRange) }) : '',
    ].join(' ');

  return (
    <Section title={t('depth.title')}>
      <Text size="sm" c="dimmed" maw="95ch">
        {t('depth.help')}
      </Text>
      <ScrollingTable label={t('depth.title')}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t('depth.judged')}</Table.Th>
            {COLUMNS.map((column) => (
              <Table.Th key={column} ta="right">
                {t(`depth.${column}`)}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {depths.map((option) => (
            <Table.Tr key={option.depth ?? 'all'}>
              <Table.Th scope="row">{nameOf(option)}</Table.Th>
              {figuresOf(option).map((figure, column) => (
                <Table.Td key={column} ta="right">
                  {figure}
                </Table.Td>
              ))}
              <Table.Td ta="right">
                {option.depth === task.judgingDepth ? (
                  <Badge variant="light" miw="max-content">
                    {t('depth.current')}
                  </Badge>
                ) : (
                  <Button
                    variant="subtle"
                    size="compact-sm"
                    aria-label={`${t('depth.choose')} ${nameOf(option)}`}
                    onClick={() => setAsked(option)}
                  >
                    {t('depth.choose')}
                  </Button>
                )}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </ScrollingTable>
      {asked && (
        <ControlDialog
          title={t('depth.confirm', { depth: nameOf(asked) })}
          button={t('depth.button')}
          effect={effectOf(asked)}
          done={t('depth.done')}
          act={(confirm) =>
            unwrap(api.PATCH(`${JUDGING}/controls`, { params: { path }, body: { depth: asked.depth, confirm } }))
          }
          onClose={() => setAsked(null)}
        />
      )}
    </Section>
  );
}
