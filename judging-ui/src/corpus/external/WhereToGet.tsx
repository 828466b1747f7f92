import { Anchor, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Fact, Facts } from '../../base/ui';

const ADDRESS = /(https?:\/\/\S*[^\s.,;)])/;

/** As it was typed, with a link on each web address. */
export function CorpusName({ name }: { name: string }): ReactElement {
  const linkTo = (address: string, key: number): ReactElement => (
    <Anchor key={key} href={address} target="_blank" rel="noreferrer" underline="always" inherit>
      {address}
    </Anchor>
  );
  return (
    <Text inherit style={{ overflowWrap: 'anywhere' }}>
      {name.split(ADDRESS).map((part, at) => (at % 2 === 1 ? linkTo(part, at) : part))}
    </Text>
  );
}

export function WhereToGet({ name }: { name: string }): ReactElement {
  const { t } = useTranslation('corpus');
  return (
    <Facts>
      <Fact name={t('external.elsewhere')}>
        <CorpusName name={name} />
      </Fact>
    </Facts>
  );
}
