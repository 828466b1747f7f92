import { Kbd, TextInput } from '@mantine/core';
import { type KeyboardEvent, memo, type ReactElement, type Ref } from 'react';
import { useTranslation } from 'react-i18next';
import { SEARCH_KEY } from '../logic/keymap';

interface Props {
  sought: string;
  /** The index of the current match, among `count`. */
  place: number;
  count: number;
  searchRef: Ref<HTMLInputElement>;
  onSearch: (search: { sought: string; turn: number }) => void;
}

export const SearchField = memo(function SearchField(props: Props): ReactElement {
  const { sought, place, count, searchRef, onSearch } = props;
  const { t } = useTranslation('qa');

  function onSearchKey(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.nativeEvent.isComposing) return;
    const by = { Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) {
      event.preventDefault();
      onSearch({ sought, turn: place + by });
    }
    if (event.key === 'Escape') document.querySelector<HTMLElement>('.item-list')?.focus();
  }

  return (
    <TextInput
      ref={searchRef}
      size="xs"
      w={190}
      autoComplete="off"
      aria-label={t('document.search')}
      aria-keyshortcuts={SEARCH_KEY}
      placeholder={t('document.search')}
      title={t('help.search')}
      value={sought}
      leftSection={<Kbd size="xs">{SEARCH_KEY}</Kbd>}
      rightSectionWidth={56}
      rightSection={
        <span className="item-note" role="status">
          {sought.trim() && `${Math.min(place + 1, count)}/${count}`}
        </span>
      }
      onChange={(event) => onSearch({ sought: event.currentTarget.value, turn: 0 })}
      onKeyDown={onSearchKey}
    />
  );
});
