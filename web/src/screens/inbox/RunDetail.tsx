import { Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Loaded } from '../../parts/Loaded.tsx';
import { RunLink } from '../../parts/links.tsx';
import { Owner } from '../../parts/owner.ts';
import { Section } from '../../parts/Page.tsx';
import { useRun } from '../runs/open-run.ts';
import { RunOrigin, RunSubject } from '../runs/RunSubject.tsx';
import { DueTag, runTitleOf } from '../runs/run-facts.tsx';
import { Timeline } from '../runs/Timeline.tsx';
import { Assignment } from '../task/Assignment.tsx';
import { RunStanding } from '../task/RunStanding.tsx';

export function RunDetail({ id, nextButton }: { id: string; nextButton: ReactNode }): ReactNode {
  return (
    <Loaded query={useRun(id)}>
      {(run) => {
        const earlier =
          run.runState === 'started' && run.task?.kind !== 'go-ahead'
            ? run.steps.filter(({ stepIndex }) => stepIndex !== run.stepIndex)
            : run.steps;

        return (
          <Owner value={{ kind: 'runs', id: run.id, rowLabels: run.rowLabels }}>
            <Stack gap={4}>
              <Group justify="space-between" gap="xs">
                <Group gap="xs">
                  <Title order={2} fz="xl" fw={600} className="exact">
                    {runTitleOf(run)}
                  </Title>
                  <DueTag run={run} />
                </Group>
                <Group gap="xs">
                  <Assignment run={run} />
                  {nextButton}
                </Group>
              </Group>
              <Text size="sm" c="dimmed" mt={4}>
                <RunOrigin run={run} /> · <RunLink id={run.id} />
              </Text>
            </Stack>
            <RunStanding run={run} />
            {earlier.length > 0 && (
              <Section title="So far">
                <Timeline run={run} steps={earlier} />
              </Section>
            )}
            <RunSubject run={run} />
          </Owner>
        );
      }}
    </Loaded>
  );
}
