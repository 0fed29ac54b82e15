import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { z } from 'zod';
import { inNamesOf } from '../../../../src/definition/renames/in-cases.ts';
import { type Names, namesIn } from '../../../../src/definition/renames/names.ts';
import type { walkScript } from '../../../../src/definition/test-case.ts';
import type { Values } from '../../../../src/definition/value.ts';
import type { Workflow } from '../../../../src/definition/workflow.ts';
import type { Output } from '../../../../src/doors/client/index.ts';
import { isFilledIn } from '../../parts/FormFields.tsx';
import { api } from '../../server/api.ts';

export type Line = z.output<typeof walkScript>[number];
export type Walk = NonNullable<Output<'previewDraft'>['walk']>;

/** What was entered, with what the workflow's parts were called then. */
interface Entered {
  inputs: Values;
  script: Line[];
  names?: Names;
}

function inNamesNow(definition: Workflow, entered: Entered): Entered {
  const { inputs = {}, script = [], names } = inNamesOf(definition, { name: '', ...entered });

  return { inputs, script, names };
}

/** The record, the inputs and the answers outlive the panel, so that a change can be tried again at once. */
export function useTrial(definition: Workflow, isWanted: boolean) {
  const [chosenId, setChosenId] = useState('');
  const recordId = definition.collection ? chosenId : undefined;
  const [entered, setEntered] = useState<Entered>({ inputs: {}, script: [] });
  const [settled] = useDebouncedValue(entered, 400);
  const now = (then: Entered): Entered => (isWanted ? inNamesNow(definition, then) : then);
  const { inputs: typed, script } = now(entered);
  const enter = (keys: Partial<Entered>): void =>
    setEntered({ inputs: typed, script, names: namesIn(definition), ...keys });
  const setScript = (lines: Line[]): void => enter({ script: lines });
  const setInputs = (values: Values): void => enter({ inputs: values });
  const inputs = Object.fromEntries(
    Object.entries(now(settled).inputs).filter(([name]) => Object.hasOwn(definition.inputs ?? {}, name)),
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
