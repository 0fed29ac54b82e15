import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Values } from '../../../../src/definition/value.ts';
import type { Workflow } from '../../../../src/definition/workflow.ts';
import type { Input, Output } from '../../../../src/doors/client/index.ts';
import { isFilledIn } from '../../parts/FormFields.tsx';
import { api } from '../../server/api.ts';

export type Line = NonNullable<Input<'previewDraft'>['script']>[number];
export type Walk = NonNullable<Output<'previewDraft'>['walk']>;

/** The record, the inputs and the answers outlive the panel, so that a change can be tried again at once. */
export function useTrial(definition: Workflow, isWanted: boolean) {
  const [chosenId, setChosenId] = useState('');
  const [script, setScript] = useState<Line[]>([]);
  const recordId = definition.collection ? chosenId : undefined;
  const [typed, setInputs] = useState<Values>({});
  const [settled] = useDebouncedValue(typed, 400);
  const inputs = Object.fromEntries(
    Object.entries(settled).filter(([name]) => Object.hasOwn(definition.inputs ?? {}, name)),
  );
  const isComplete = isFilledIn(definition.inputs, inputs);
  const isReady = isWanted && isComplete && recordId !== '';
  const preview = useQuery({
    queryKey: ['draft-preview', isReady && { definition, recordId, inputs, script }],
    queryFn: () => api.previewDraft({ definition, recordId, inputs, script }),
    enabled: isReady,
    gcTime: 0,
  });

  function setRecordId(id: string): void {
    setChosenId(id);
    setScript([]);
  }

  return {
    recordId,
    setRecordId,
    inputs: typed,
    triedInputs: inputs,
    setInputs,
    script,
    setScript,
    isComplete,
    preview,
  };
}

export type Trial = ReturnType<typeof useTrial>;
