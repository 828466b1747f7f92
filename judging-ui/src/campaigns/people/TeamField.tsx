import { TextInput, type TextInputProps } from '@mantine/core';
import { type ReactElement, useId } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_LENGTH } from '../../accounts/fields';
import { isSameTeam, isSimilarTeam, usePeople } from './queries';

/** Suggests the campaign's teams, and says when the name typed would create one. */
export function TeamField({ value, ...input }: TextInputProps): ReactElement {
  const { t } = useTranslation('people');
  const teams = usePeople().data?.teams;
  const list = useId();
  const name = String(value ?? '').trim();
  const isNew = name !== '' && teams !== undefined && !teams.some((team) => isSameTeam(team, name));
  const similar = teams?.find((team) => isSimilarTeam(team, name));
  const newTeam = similar ? t('similarTeam', { name, similar }) : t('newTeam', { name });
  return (
    <div>
      <TextInput
        label={t('team')}
        description={isNew ? newTeam : t('teamHint')}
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
