import { Badge, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Hint } from '../../base/ui';
import type { Role } from '../scope';

/** A name, above the login or the e-mail address if that says more. */
export function Person({ name, address }: { name: string; address: string | null }): ReactElement {
  return (
    <>
      <Text inherit fw={600}>
        {name}
      </Text>
      {address !== name && <Hint>{address}</Hint>}
    </>
  );
}

export function Roles({ roles, specialist }: { roles: Role[]; specialist: boolean }): ReactElement {
  const { t } = useTranslation(['people', 'shared']);
  return (
    <>
      <div>{roles.map((role) => t(`shared:roles.${role}`)).join(', ')}</div>
      {specialist && <Badge>{t('member.specialist')}</Badge>}
    </>
  );
}
