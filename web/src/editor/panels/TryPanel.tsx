import { Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Values } from '../../../../src/definition/value.ts';
import type { Workflow } from '../../../../src/definition/workflow.ts';
import { FormFields } from '../../parts/FormFields.tsx';
import { Loading } from '../../parts/Loaded.tsx';
import { Notice, Refusal } from '../../parts/Notice.tsx';
import { Section } from '../../parts/Page.tsx';
import { PreviewView } from '../../screens/workflows/StartDialog.tsx';
import { api } from '../../server/api.ts';
import { Choice } from '../forms/inputs.tsx';
import type { Trial } from './trial.ts';

function labelOf(id: string, record: Values = {}): string {
  const text = Object.values(record).find((value) => typeof value === 'string' && value !== id);

  return text ? `#${id} ${String(text).slice(0, 60)}` : `#${id}`;
}

function RecordPicker({ workflow, trial }: { workflow: Workflow; trial: Trial }): ReactNode {
  const [words, setWords] = useState('');
  const [search] = useDebouncedValue(words.trim() || undefined, 300);
  const segment = workflow.segments?.length === 1 ? workflow.segments[0] : undefined;
  const input = { collectionName: workflow.collection, search, segment, pagination: { size: 25, number: 1 } };
  const { data, error } = useQuery({
    queryKey: ['records', input],
    queryFn: () => api.list(input),
    placeholderData: keepPreviousData,
  });
  const options = data?.recordIds.map((id, index) => ({
    value: id,
    label: labelOf(id, data.records[index]),
  }));

  return (
    <>
      <TextInput
        label="Search"
        type="search"
        value={words}
        onChange={({ target }) => setWords(target.value)}
      />
      <Choice
        label="Record"
        none={options?.length === 0 ? 'None found' : 'Choose…'}
        value={trial.recordId}
        options={options ?? []}
        onChange={trial.setRecordId}
      />
      <Refusal error={error} />
    </>
  );
}

export function TryPanel({
  workflow,
  trial,
  hasProblems,
}: {
  workflow: Workflow;
  trial: Trial;
  hasProblems: boolean;
}): ReactNode {
  const { preview } = trial;
  if (hasProblems) return <Notice tone="warn">Mend the workflow's problems to try it.</Notice>;

  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        Follows this draft on a real record, under your role. Nothing is written.
      </Text>
      <RecordPicker workflow={workflow} trial={trial} />
      <FormFields form={workflow.inputs} values={trial.inputs} onChange={trial.setInputs} />
      {!trial.isComplete && <Notice>Fill in the required inputs.</Notice>}
      {preview.isLoading && <Loading />}
      {preview.data && (
        <Section title="What would happen">
          <PreviewView {...preview.data} />
        </Section>
      )}
      <Refusal error={preview.error} />
    </Stack>
  );
}
