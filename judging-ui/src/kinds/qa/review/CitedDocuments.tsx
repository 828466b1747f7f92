import { Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { useCampaign } from '../../../campaigns/scope';
import type { EvidenceProps } from '../../item-form';
import type { Shown } from '../logic/sheet';
import { ItemDocument } from './ItemDocument';

/** The documents that items cite, with their passages marked. */
export function CitedDocuments({ sheet, items }: EvidenceProps<Shown>): ReactElement {
  const { language } = useCampaign();
  return (
    <Stack>
      {sheet.documents.map((document) => {
        const citing = items.filter((item) => item.document === document.id);
        if (!citing[0]) return null;
        const passages = citing.flatMap((item) => item.passage ?? item.passages);
        // "Yes" and "no" are not quoted from the document.
        const answer = sheet.question.type === 'yesno' ? null : citing[0].answer;
        return (
          <ItemDocument key={document.id} document={document} passages={passages} answer={answer} language={language} />
        );
      })}
    </Stack>
  );
}
