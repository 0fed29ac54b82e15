import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Output } from '../../../../src/doors/client/index.ts';
import { Loaded } from '../../parts/Loaded.tsx';
import { Section } from '../../parts/Page.tsx';
import { type Column, Table } from '../../parts/Table.tsx';
import { Tag } from '../../parts/Tag.tsx';
import { useRolesAndTeams } from '../../server/lookups.ts';
import { filterInWords } from '../../wording/filter.ts';
import { humanize } from '../../wording/names.ts';
import { AdminPage } from './AdminPage.tsx';

type Settings = Output<'getRolesAndTeams'>;

interface Grant {
  subject: string;
  can: string[];
  limit: string | undefined;
}

function grantsOf({ collections, actions }: Settings['roles'][number]): Grant[] {
  const others = (all: unknown[]): string => (all.length > 1 ? 'Every other' : 'Every');

  return [
    ...collections.map(({ name, can, scope }) => ({
      subject: name === '*' ? `${others(collections)} collection` : humanize(name),
      can,
      limit: scope && `Only where ${filterInWords(scope)}`,
    })),
    ...actions.map(({ name, can, requireApproval: when }) => ({
      subject: name === '*' ? `${others(actions)} action` : `Action: ${humanize(name)}`,
      can,
      limit: when ? `Needs approval${when === true ? '' : ` when ${filterInWords(when)}`}` : undefined,
    })),
  ];
}

const GRANT_COLUMNS: Column<Grant>[] = [
  { name: 'On', width: '25%', cell: ({ subject }) => subject },
  {
    name: 'May',
    width: '45%',
    cell: ({ can }) => (
      <Group gap={4}>
        {can.map((each) => (
          <Tag key={each}>{humanize(each)}</Tag>
        ))}
      </Group>
    ),
  },
  { name: 'Limit', cell: ({ limit }) => limit ?? <span className="quiet">None</span> },
];

const TEAM_COLUMNS: Column<Settings['teams'][number]>[] = [
  { name: 'Team', width: '25%', cell: ({ name }) => humanize(name) },
  { name: 'Inboxes', cell: ({ inboxes }) => inboxes.map(humanize).join(', ') || 'None' },
];

export function RolesScreen(): ReactNode {
  return (
    <AdminPage>
      <Loaded query={useRolesAndTeams()}>
        {({ roles, teams }) => (
          <>
            <Text size="sm" c="dimmed">
              Roles and teams are set in countersign.yaml.
            </Text>
            <Section title="Teams">
              <Table label="Teams" rows={teams} keyOf={({ name }) => name} columns={TEAM_COLUMNS} />
            </Section>
            {roles.map((role) => (
              <Section key={role.name} title={`${humanize(role.name)} role`}>
                <Table
                  label={role.name}
                  rows={grantsOf(role)}
                  keyOf={({ subject }) => subject}
                  columns={GRANT_COLUMNS}
                />
              </Section>
            ))}
          </>
        )}
      </Loaded>
    </AdminPage>
  );
}
