import type { ModalProps } from '@mantine/core';
import { type ReactElement, type ReactNode, type SyntheticEvent, useState } from 'react';
import { useSession } from '../api/session';
import { DialogFrame } from './DialogFrame';
import { DiscardQuestion } from './DiscardQuestion';
import { DialogWork, type Loss, UnsavedWork, useUnsaved } from './unsaved';

interface Props extends Pick<ModalProps, 'opened' | 'onClose' | 'size' | 'keepMounted'> {
  title: string;
  /** Whether closing would lose something typed. By default, whether any text was typed in the dialog. */
  unsaved?: boolean;
  children: ReactNode;
}

const TEXT_FIELDS = 'textarea, input:not([type=checkbox], [type=radio], [type=search], [type=file])';

/** A modal that asks before a click outside, Escape or its close button loses any work. */
export function Dialog({ opened, onClose, unsaved, children, ...frame }: Props): ReactElement {
  const [work] = useState(() => new UnsavedWork());
  const isCovered = useSession().data?.expired;
  const [asked, setAsked] = useState<Loss | null>(null);
  if (asked && !opened) setAsked(null);

  function requestClose(): void {
    const loss = work.worstLoss();
    if (loss) setAsked(loss);
    else onClose();
  }

  function discard(): void {
    setAsked(null);
    onClose();
  }

  return (
    <>
      <DialogFrame {...frame} opened={opened} closeOnEscape={!asked && !isCovered} onClose={requestClose}>
        <DialogWork value={work}>
          <Content opened={opened} unsaved={unsaved}>
            {children}
          </Content>
        </DialogWork>
      </DialogFrame>
      {asked && <DiscardQuestion loss={asked} onStay={() => setAsked(null)} onDiscard={discard} />}
    </>
  );
}

function Content({ opened, unsaved, children }: Pick<Props, 'opened' | 'unsaved' | 'children'>): ReactElement {
  const [filled, setFilled] = useState<EventTarget[]>([]);
  useUnsaved(opened && (unsaved ?? filled.length > 0));

  function noteTyping({ target }: SyntheticEvent): void {
    const field = target as HTMLInputElement;
    if (!field.matches(TEXT_FIELDS)) return;
    const others = filled.filter((other) => other !== field);
    setFilled(field.value.trim() === '' ? others : [...others, field]);
  }

  return <div onChange={noteTyping}>{children}</div>;
}
