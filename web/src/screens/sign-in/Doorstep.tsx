import { Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { usePageTitle } from '../../parts/Page.tsx';
import { Brand } from '../../shell/Brand.tsx';

interface Props {
  title: string;
  description?: string;
  onSubmit?(fields: Record<string, string | undefined>): void;
  children: ReactNode;
}

/** The frame of the pages that are shown before there is a session. */
export function Doorstep({ title, description, onSubmit, children }: Props): ReactNode {
  usePageTitle(title);

  return (
    <main className="doorstep">
      <Stack w="100%" maw={380} gap="lg" align="center">
        <Brand />
        <form
          className="card"
          style={{ width: '100%', padding: 28 }}
          onSubmit={(event) => {
            event.preventDefault();
            onSubmit?.(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
          }}
        >
          <Stack gap="md">
            <Stack gap={4}>
              <Title order={1} fz="xl" fw={600}>
                {title}
              </Title>
              {description && (
                <Text size="sm" c="dimmed">
                  {description}
                </Text>
              )}
            </Stack>
            {children}
          </Stack>
        </form>
      </Stack>
    </main>
  );
}
