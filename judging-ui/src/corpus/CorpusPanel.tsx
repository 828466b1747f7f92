import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Dialog } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { CorpusSearch } from './CorpusSearch';
import { DocumentReader } from './DocumentReader';
import type { Source } from './queries';

interface Props {
  question?: { text: string; source?: Source };
  opened: boolean;
  onClose: () => void;
}

/** Search for those who label. It opens on the question at hand, and on its source. */
export function CorpusPanel(props: Props): ReactElement {
  const { t } = useTranslation('corpus');
  return (
    <Dialog opened={props.opened} onClose={props.onClose} unsaved={false} size="72rem" title={t('search')}>
      <FactCheck key={props.question?.text} {...props} />
    </Dialog>
  );
}

function FactCheck({ question }: Props): ReactElement {
  const { path, campaign } = useTask();
  const source = question?.source;
  const [view, setView] = useState({ q: question?.text ?? '', document: source?.document ?? '' });
  return (
    <CorpusSearch path={path} language={campaign.language} view={view} onView={setView}>
      {(document) => <DocumentReader document={document} language={campaign.language} source={source} />}
    </CorpusSearch>
  );
}
