import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import mark from './mark.svg';

export function Brand(): ReactNode {
  return (
    <Group gap={8} wrap="nowrap">
      <img src={mark} alt="" width={22} height={22} />
      <Text fw={600}>Countersign</Text>
    </Group>
  );
}
