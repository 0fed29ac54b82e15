import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Workflow } from '../../../../src/definition/workflow.ts';
import { ChangeTable } from '../../parts/ChangeTable.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Tag } from '../../parts/Tag.tsx';
import { Fields } from '../../parts/Values.tsx';
import { differencesBetween } from '../model/difference.ts';

const TONES = { Added: 'good', Removed: 'bad', Changed: 'accent' } as const;

export function Differences({ before, after }: { before: Workflow; after: Workflow }): ReactNode {
  const differences = differencesBetween(before, after);
  if (differences.length === 0) return <Notice>There is no difference.</Notice>;

  return differences.map(({ key, title, kind, ...sides }) => (
    <Stack key={key} gap={6}>
      <Group gap={8}>
        <Tag tone={TONES[kind]}>{kind}</Tag>
        <Text size="sm" fw={500}>
          {title}
        </Text>
      </Group>
      {kind === 'Changed' ? (
        <ChangeTable {...sides} />
      ) : (
        <Fields values={kind === 'Added' ? sides.after : sides.before} />
      )}
    </Stack>
  ));
}
