import { Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';

export function usePageTitle(title: string): void {
  useDocumentTitle(`${title} · Countersign`);
}

interface Props {
  title: string;
  /** A link to the page above this one. */
  parent?: ReactNode;
  description?: ReactNode;
  tags?: ReactNode;
  actions?: ReactNode;
  isNarrow?: boolean;
  children: ReactNode;
}

export function Page({ title, parent, description, tags, actions, isNarrow, children }: Props): ReactNode {
  usePageTitle(title);

  return (
    <Stack className="page" data-narrow={isNarrow} gap="lg">
      <Group justify="space-between" align="flex-end" gap="sm">
        <Stack gap={4} miw={0}>
          {parent && (
            <Text size="sm" c="dimmed">
              {parent}
            </Text>
          )}
          <Group gap="xs" mih={32}>
            <Title order={1} fz="xl" fw={600} className="exact">
              {title}
            </Title>
            {tags}
          </Group>
          {description && (
            <Text size="sm" c="dimmed">
              {description}
            </Text>
          )}
        </Stack>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <Stack component="section" gap="sm" aria-label={title}>
      <Group justify="space-between" gap="xs" fz="sm">
        <Title order={2} fz="md" fw={600}>
          {title}
        </Title>
        {aside}
      </Group>
      {children}
    </Stack>
  );
}
