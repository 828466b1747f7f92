import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { PageLink } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { corpusPage, type Source } from '../corpus/queries';

interface Props {
  question: string;
  source: Source;
  /** `_blank` from a form, which must not be lost. */
  target?: '_blank';
}

export function SourceLink({ question, source: { document }, target }: Props): ReactElement {
  const { t } = useTranslation('corpus');
  const { task, path } = useTask();
  if (!task.hasCorpus) return <>{t('source', { document })}</>;
  return (
    <PageLink to={corpusPage(path, { document, question })} target={target} inherit>
      {t('source', { document })}
    </PageLink>
  );
}
