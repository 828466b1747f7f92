import { LockIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { NavLink } from 'react-router';
import { EmptyState } from '../base/ui';
import classes from './TabBar.module.css';

interface Props {
  label: string;
  base: string;
  tabs: { path: string; label: () => string }[];
}

/** Links rather than ARIA tabs: each one is a page with its own address. */
export function TabBar({ label, base, tabs }: Props): ReactElement | null {
  const { t } = useTranslation('campaigns');
  if (tabs.length === 0) return null;
  return (
    <nav aria-label={label} className={classes.bar}>
      <NavLink to={base} end className={classes.tab} preventScrollReset>
        {t('tabs.overview')}
      </NavLink>
      {tabs.map((tab) => (
        <NavLink key={tab.path} to={`${base}/${tab.path}`} className={classes.tab} preventScrollReset>
          {tab.label()}
        </NavLink>
      ))}
    </nav>
  );
}

export function TabNotOffered(): ReactElement {
  const { t } = useTranslation('campaigns');
  return <EmptyState icon={LockIcon} title={t('tabs.notOffered')} />;
}
