import { TextInput, type TextInputProps } from '@mantine/core';
import { type ReactElement, useId } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_LENGTH } from '../accounts/fields';
import { isSameTeam, usePeople } from './queries';

/** Suggests the campaign's teams, and says when the name typed would create one. */
export function TeamField({ value, ...input }: TextInputProps): ReactElement {
  const { t } = useTranslation('people');
  const teams = usePeople().data?.teams;
  const list = useId();
  const name = String(value ?? '').trim();
  const isNew = name !== '' && teams !== undefined && !teams.some((team) => isSameTeam(team, name));
  return (
    <div>
      <TextInput
        label={t('team')}
        description={isNew ? t('newTeam', { name }) : t('teamHint')}
        list={list}
        autoComplete="off"
        maxLength={MAX_LENGTH}
        value={value}
        {...input}
      />
      <datalist id={list}>
        {teams?.map((team) => (
          <option key={team} value={team} />
        ))}
      </datalist>
    </div>
  );
}
