import { Stack, Text } from '@mantine/core';
import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { ChangeTable } from '../../parts/ChangeTable.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Fields, hasValues } from '../../parts/Values.tsx';
import type { RunStep } from '../../server/api.ts';
import { humanize } from '../../wording/names.ts';

/** What a step writes or calls. */
export function Effect({ change, call }: Pick<RunStep, 'change' | 'call'>): ReactNode {
  if (change) return <ChangeTable before={change.before} after={change.after} />;
  if (!call) return null;

  return (
    <Stack className="card" p="sm" gap="xs">
      <Text size="sm">
        {call.connector ? `${humanize(call.connector)} connector` : 'Action'}: <b>{humanize(call.name)}</b>
      </Text>
      {hasValues(call.values) && <Fields values={call.values} />}
    </Stack>
  );
}

export function LastingEffects({ steps }: { steps: RunStep[] }): ReactNode {
  const performed = steps.filter((step) => step.performed);
  if (performed.length === 0) return null;

  return (
    <>
      <Notice tone="warn">These changes have already happened, and they stay.</Notice>
      {performed.map((step) => (
        <Stack key={step.stepIndex} gap={6}>
          <Text size="sm" fw={500}>
            {step.stepDefinition.title}
          </Text>
          <Effect change={step.change} call={step.call} />
        </Stack>
      ))}
    </>
  );
}

export function Reasoning({ text }: { text: string | undefined }): ReactNode {
  return (
    text && (
      <Notice tone="accent" icon={Sparkles}>
        <b>The model's reasoning. </b>
        {text}
      </Notice>
    )
  );
}
