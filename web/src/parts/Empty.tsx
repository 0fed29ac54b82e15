import { Stack, Text } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
  /** It stands in place of a whole page, so its title is the page's heading. */
  isPage?: boolean;
}

export function Empty({ icon: Icon, title, children, action, isPage }: Props): ReactNode {
  return (
    <Stack align="center" gap={6} py={56} px="md" ta="center">
      <Icon size={26} strokeWidth={1.5} className="quiet" />
      <Text component={isPage ? 'h1' : 'p'} fw={600} mt={4}>
        {title}
      </Text>
      <Text c="dimmed" size="sm" maw={400} mb={6}>
        {children}
      </Text>
      {action}
    </Stack>
  );
}
