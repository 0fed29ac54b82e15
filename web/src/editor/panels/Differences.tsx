import { Group, Stack, Text } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import type { Workflow } from '../../../../src/definition/workflow.ts';
import { Side } from '../../parts/ChangeTable.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Table } from '../../parts/Table.tsx';
import { Tag } from '../../parts/Tag.tsx';
import { ValueText } from '../../parts/Values.tsx';
import { differencesBetween } from '../model/difference.ts';

const TONES = { Added: 'good', Removed: 'bad', Changed: 'accent' } as const;

export function Differences({ before, after }: { before: Workflow; after: Workflow }): ReactNode {
  const differences = differencesBetween(before, after);
  if (differences.length === 0) return <Notice>There is no difference.</Notice>;

  return differences.map(({ key, title, kind, lines }) => (
    <Stack key={key} gap={6}>
      <Group gap={8}>
        <Tag tone={TONES[kind]}>{kind}</Tag>
        <Text size="sm" fw={500}>
          {title}
        </Text>
      </Group>
      {kind === 'Changed' ? (
        <Table
          label={`Changes to ${title}`}
          rows={lines}
          keyOf={({ label }) => label}
          columns={[
            { name: 'Setting', width: '26%', cell: ({ label }) => label },
            { name: 'Before', width: '37%', cell: (line) => <Side value={line.before} tone="plain" /> },
            { name: 'After', width: '37%', cell: (line) => <Side value={line.after} tone="good" /> },
          ]}
        />
      ) : (
        <dl className="fields">
          {lines.map((line) => (
            <Fragment key={line.label}>
              <dt>{line.label}</dt>
              <dd>
                <ValueText value={kind === 'Added' ? line.after : line.before} />
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
    </Stack>
  ));
}
