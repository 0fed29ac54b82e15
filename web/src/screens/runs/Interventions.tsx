import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Section } from '../../parts/Page.tsx';
import { exactTime } from '../../parts/Time.tsx';
import type { Run } from '../../server/api.ts';

export function Interventions({ run: { interventions } }: { run: Run }): ReactNode {
  if (interventions.length === 0) return null;

  return (
    <Section title="Who did what">
      <Stack
        component="ol"
        className="card"
        gap="sm"
        m={0}
        style={{ listStyle: 'none' }}
        aria-label="Who did what"
      >
        {interventions.map(({ id, at, by, client, label, reason }) => (
          <li key={id}>
            <Text size="sm" className="exact">
              <b>
                {client && `${client}, for `}
                {by?.email}
              </b>{' '}
              {label}
              {reason && `: “${reason}”`}
            </Text>
            <Text size="xs" c="dimmed">
              {exactTime(at)}
            </Text>
          </li>
        ))}
      </Stack>
    </Section>
  );
}
