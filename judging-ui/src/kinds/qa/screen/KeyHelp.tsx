import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { LABELS } from '../../../../../src/evaluation/model';
import { Hint } from '../../../base/ui';
import { NEXT_QUESTION_KEY } from '../../../judging/logic/keymap';
import { KeyLine } from '../../../judging/screen/KeyLine';
import { LabelBadge } from '../../LabelBadge';
import { ALONE_KEY, CHANGE_CLASS_KEY, LABEL_KEYS, NEW_CLASS_KEY, SEARCH_KEY } from '../logic/keymap';

export function KeyHelp(): ReactElement {
  const { t } = useTranslation(['qa', 'judging']);
  return (
    <>
      <KeyLine keys={['1–4']}>{t('examples.question')}</KeyLine>
      {LABELS.map((label) => (
        <KeyLine key={label} keys={[LABEL_KEYS[label]]}>
          <LabelBadge label={label} /> {t(`meanings.${label}`)}
          <Hint>{t(`examples.${label}`)}</Hint>
        </KeyLine>
      ))}
      <KeyLine keys={[ALONE_KEY]}>{`${t('help.targets')} ${t('help.alone')}`}</KeyLine>
      <KeyLine keys={['←', '→']}>{t('help.yesNo')}</KeyLine>
      <KeyLine keys={['↑', '↓', 'K', 'J']}>{t('help.move')}</KeyLine>
      <KeyLine keys={[SEARCH_KEY]}>{t('help.search')}</KeyLine>
      <KeyLine keys={[NEXT_QUESTION_KEY]}>{t('help.next')}</KeyLine>
      <KeyLine keys={[t('judging:keys.pageUp'), t('judging:keys.pageDown')]}>{t('help.scroll')}</KeyLine>
      <KeyLine keys={[t('judging:keys.enter'), 'A–Z', NEW_CLASS_KEY]}>{t('help.pickClass')}</KeyLine>
      <KeyLine keys={[CHANGE_CLASS_KEY]}>{t('help.changeClass')}</KeyLine>
    </>
  );
}
