import { Stack, Text } from '@mantine/core';
import { Sparkles } from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import { AllRows } from '../../parts/AllRows.tsx';
import { ChangedRows, Consequences } from '../../parts/ChangedRows.tsx';
import { ChangeTable } from '../../parts/ChangeTable.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Owner } from '../../parts/owner.ts';
import type { RunStep } from '../../server/api.ts';
import { Call } from './Call.tsx';

interface EffectProps extends Pick<RunStep, 'stepIndex' | 'change' | 'changes' | 'changeSummary' | 'call'> {
  stepDefinition?: RunStep['stepDefinition'];
}

/** What a step writes or calls. */
export function Effect({
  stepIndex,
  change,
  changes,
  changeSummary,
  call,
  stepDefinition,
}: EffectProps): ReactNode {
  const owner = useContext(Owner);
  if (call) return <Call call={call} taskType={stepDefinition?.taskType} />;

  return (
    <>
      {change && <ChangeTable {...change} />}
      {change && <Consequences changes={changes ?? [change]} changeSummary={changeSummary} />}
      {!change && changes && <ChangedRows changes={changes} changeSummary={changeSummary} />}
      {owner && <AllRows source={{ runId: owner.id, stepIndex }} summary={changeSummary} />}
    </>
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
          <Effect {...step} />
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
