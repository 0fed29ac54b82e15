import { Group, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { hasEffect } from '../../../../src/definition/graph.ts';
import { MAX_RETRIES } from '../../../../src/definition/kinds/common-keys.ts';
import { Choice, Count } from './inputs.tsx';
import { type StepForm, stepOptions } from './step-form.ts';

export function FailureFields({ step, patch, outline }: StepForm): ReactNode {
  const { retry } = step;

  return (
    <>
      {(hasEffect(step) || retry) && (
        <Group grow gap={8}>
          <Count
            label="Retries"
            none="None"
            max={MAX_RETRIES}
            value={retry?.times}
            onChange={(times) => patch({ retry: times ? { times, after: retry?.after ?? '2s' } : undefined })}
          />
          {retry && (
            <TextInput
              label="First pause"
              placeholder="Such as 2s or 5m"
              value={retry.after}
              onChange={({ target }) => patch({ retry: { ...retry, after: target.value } })}
            />
          )}
        </Group>
      )}
      <Choice
        label="If it fails"
        none="Wait for a person"
        value={step.onError}
        options={stepOptions(outline)}
        onChange={(id) => patch({ onError: id || undefined })}
      />
    </>
  );
}
