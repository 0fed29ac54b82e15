import { Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Notice } from '../../parts/Notice.tsx';
import { exactTime } from '../../parts/Time.tsx';
import type { RunStep } from '../../server/api.ts';

function sentenceOf({ context, wakeAt }: RunStep): string {
  if (context.waitingFor === 'event' || !wakeAt) return 'Waiting for an event from another system.';

  return context.waitingFor === 'retry'
    ? `The last try failed. The next is at ${exactTime(wakeAt)}.`
    : `Paused until ${exactTime(wakeAt)}.`;
}

export function Pause({ step }: { step: RunStep }): ReactNode {
  return (
    <Stack role="status" className="card" p="lg" gap="xs">
      <Title order={2} fz="lg" fw={600}>
        {step.stepDefinition.title}
      </Title>
      <Text>{sentenceOf(step)}</Text>
      {step.context.error && <Notice tone="warn">{step.context.error}</Notice>}
      <Text size="sm" c="dimmed">
        Nobody needs to answer. The run goes on by itself.
      </Text>
    </Stack>
  );
}
