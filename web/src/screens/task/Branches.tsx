import { Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useFilters } from '../../parts/filters.tsx';
import type { Run } from '../../server/api.ts';
import { waitingStepsOf } from '../runs/cursors.ts';

/** Chooses among the branches that wait. The choice is in the address, so it can be shared. */
export function Branches({ run }: { run: Run }): ReactNode {
  const [, setFilters] = useFilters();
  const waiting = waitingStepsOf(run);
  if (waiting.length < 2) return null;

  return (
    <Stack component="nav" aria-label="Waiting branches" gap={6}>
      <Text size="sm" c="dimmed">
        {waiting.length} branches are waiting
      </Text>
      <Group gap="xs">
        {waiting.map(({ stepIndex, stepDefinition }) => (
          <Button
            key={stepIndex}
            variant={stepIndex === run.stepIndex ? 'light' : 'default'}
            aria-pressed={stepIndex === run.stepIndex}
            onClick={() => setFilters({ step: String(stepIndex) })}
          >
            {stepDefinition.title}
          </Button>
        ))}
      </Group>
    </Stack>
  );
}
