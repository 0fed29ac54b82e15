import { Group, Progress, Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Output } from '../../../../src/doors/client/index.ts';
import { Empty } from '../../parts/Empty.tsx';
import { LoadedList } from '../../parts/Loaded.tsx';
import { api } from '../../server/api.ts';
import { AdminPage } from './AdminPage.tsx';

type Rule = Output<'listRules'>['items'][number];

const REFRESH_MS = 5000;

function Spent({ budget: { max, by, totals } }: { budget: NonNullable<Rule['budget']> }): ReactNode {
  const rows: typeof totals = totals.length > 0 ? totals : [{ spent: '0' }];

  return [...rows.entries()].map(([position, { by: subject, email, spent }]) => {
    const text = `${spent} of ${max} spent${subject === undefined ? '' : ` by ${email ?? `${by} ${subject}`}`}`;

    return (
      <Group key={position} gap="sm">
        <Progress w={160} aria-label={text} value={Math.min(100, (100 * Number(spent)) / Number(max) || 0)} />
        <Text size="sm">{text}</Text>
      </Group>
    );
  });
}

export function RulesScreen(): ReactNode {
  // An amount leaves its window by the clock, and nothing signals that.
  const rules = useQuery({
    queryKey: ['rules'],
    queryFn: async () => (await api.listRules()).items,
    refetchInterval: REFRESH_MS,
  });
  const empty = (
    <Empty icon={Scale} title="There are no rules">
      A rule refuses a change, asks for its approval or holds it to a budget, however it is made. Add one
      under "rules" in countersign.yaml.
    </Empty>
  );

  return (
    <AdminPage>
      <LoadedList query={rules} empty={empty}>
        {(all) =>
          all.map(({ name, words, refuse, budget }) => (
            <Stack key={name} component="section" aria-label={name} className="card" p="md" gap={6}>
              <Title order={2} fz="sm" fw={600}>
                {name}
              </Title>
              <Text size="sm">{words}</Text>
              {refuse && (
                <Text size="sm" c="dimmed">
                  The caller is told: {refuse}
                </Text>
              )}
              {budget && <Spent budget={budget} />}
            </Stack>
          ))
        }
      </LoadedList>
    </AdminPage>
  );
}
