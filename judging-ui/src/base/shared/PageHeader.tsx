import { Anchor, Breadcrumbs, Group, Stack, Text, Title } from '@mantine/core';
import { type ReactElement, type ReactNode, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';

export interface Crumb {
  label: string;
  to: string;
}

interface Props {
  title: string;
  /** The pages between the home page and this one, from the top. Without them, there is no trail at all. */
  breadcrumbs?: Crumb[];
  description?: ReactNode;
  actions?: ReactNode;
}

/** The page's only h1. It also names the browser's tab. */
export function PageHeader({ title, breadcrumbs, description, actions }: Props): ReactElement {
  const { t } = useTranslation();
  const trail = breadcrumbs && [{ label: t('home'), to: '/' }, ...breadcrumbs];
  const parent = trail?.at(-1)?.label;
  useEffect(() => {
    document.title = [title, parent, 'Palmares'].filter(Boolean).join(' · ');
    return () => void (document.title = 'Palmares');
  }, [title, parent]);

  return (
    <Stack gap={6} mb="lg">
      {trail && (
        <nav aria-label={t('breadcrumbs')}>
          <Breadcrumbs separatorMargin={6} styles={{ breadcrumb: { whiteSpace: 'normal', lineHeight: 1.6 } }}>
            {trail.map(({ label, to }) => (
              <Anchor key={to} component={Link} to={to} size="sm" underline="hover">
                {label}
              </Anchor>
            ))}
          </Breadcrumbs>
        </nav>
      )}
      <Group justify="space-between">
        <Title order={1} miw={0}>
          {title}
        </Title>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {description && (
        <Text component="div" c="dimmed" maw="75ch">
          {description}
        </Text>
      )}
    </Stack>
  );
}
