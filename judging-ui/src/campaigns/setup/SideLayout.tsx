import { Grid, NavLink } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { Link, useLocation } from 'react-router';

export function SideLink({ to, label }: { to: string; label: string }): ReactElement {
  const active = useLocation().pathname === to;
  return <NavLink component={Link} to={to} label={label} active={active} aria-current={active && 'page'} py={5} />;
}

interface Props {
  label: string;
  links: ReactNode;
  children: ReactNode;
}

export function SideLayout({ label, links, children }: Props): ReactElement {
  return (
    <Grid gap="lg">
      <Grid.Col span={{ base: 12, sm: 3, lg: 2 }}>
        <nav aria-label={label}>{links}</nav>
      </Grid.Col>
      <Grid.Col span={{ base: 12, sm: 9, lg: 10 }}>{children}</Grid.Col>
    </Grid>
  );
}
