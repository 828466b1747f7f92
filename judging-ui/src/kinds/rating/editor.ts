import i18next from 'i18next';
import { faultsOf } from '../../../../src/kinds/rating/criteria';
import type { SettingEditor } from '../setting-editor';
import { CriteriaEditor } from './CriteriaEditor';
import { criterionOf, type Draft } from './draft';

export const criteriaEditor: SettingEditor<Draft> = {
  Editor: CriteriaEditor,
  faultOf: (drafts) => (faultsOf(drafts.map(criterionOf)).length > 0 ? i18next.t('rating:mendFirst') : null),
  textOf({ name, question, options, tolerance }) {
    const scale = options.map((option) => [option.number, option.name || []].flat().join(' = ')).join(', ');
    return i18next.t('rating:summary', {
      name: question ? i18next.t('rating:asks', { name, question }) : name,
      scale,
      tolerance: String(tolerance),
    });
  },
};
