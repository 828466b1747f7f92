import { Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { useCampaign } from '../../../campaigns/scope';
import type { EvidenceProps } from '../../item-form';
import type { Shown } from '../logic/question-view';
import { ItemDocument } from './ItemDocument';

/** The documents that items cite, with their passages marked. */
export function CitedDocuments({ view, items }: EvidenceProps<Shown>): ReactElement {
  const { language } = useCampaign();
  return (
    <Stack>
      {view.documents.map((document) => {
        const citing = items.filter((item) => item.document === document.id);
        if (!citing[0]) return null;
        const passages = citing.flatMap((item) => item.passage ?? item.passages);
        // "Yes" and "no" are not quoted from the document.
        const answer = view.question.type === 'yesno' ? null : citing[0].answer;
        return (
          <ItemDocument key={document.id} document={document} passages={passages} answer={answer} language={language} />
        );
      })}
    </Stack>
  );
}
