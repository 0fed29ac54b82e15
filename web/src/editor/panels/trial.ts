import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Values } from '../../../../src/definition/value.ts';
import type { Workflow } from '../../../../src/definition/workflow.ts';
import { isFilledIn } from '../../parts/FormFields.tsx';
import { api } from '../../server/api.ts';

/** The record and the inputs outlive the panel, so that a change can be tried again at once. */
export function useTrial(definition: Workflow, isWanted: boolean) {
  const [chosenId, setRecordId] = useState('');
  const recordId = definition.collection ? chosenId : undefined;
  const [typed, setInputs] = useState<Values>({});
  const [settled] = useDebouncedValue(typed, 400);
  const inputs = Object.fromEntries(
    Object.entries(settled).filter(([name]) => Object.hasOwn(definition.inputs ?? {}, name)),
  );
  const isComplete = isFilledIn(definition.inputs, inputs);
  const isReady = isWanted && isComplete && recordId !== '';
  const preview = useQuery({
    queryKey: ['draft-preview', isReady && { definition, recordId, inputs }],
    queryFn: () => api.previewDraft({ definition, recordId, inputs }),
    enabled: isReady,
    gcTime: 0,
  });

  return { recordId, setRecordId, inputs: typed, setInputs, isComplete, preview };
}

export type Trial = ReturnType<typeof useTrial>;
