import { Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Workflow } from '../../../../src/definition/workflow.ts';
import { FormFields } from '../../parts/FormFields.tsx';
import { Loading } from '../../parts/Loaded.tsx';
import { Notice, Refusal } from '../../parts/Notice.tsx';
import { Section } from '../../parts/Page.tsx';
import { useRecordOptions } from '../../parts/RecordField.tsx';
import { PreviewView } from '../../screens/workflows/StartDialog.tsx';
import { Choice } from '../forms/inputs.tsx';
import type { Trial } from './trial.ts';

function RecordPicker({ workflow, trial }: { workflow: Workflow; trial: Trial }): ReactNode {
  const [words, setWords] = useState('');
  const segment = workflow.segments?.length === 1 ? workflow.segments[0] : undefined;
  const { options, error } = useRecordOptions(workflow.collection, words, segment);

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
        Follows this draft on real data, under your role. Nothing is written.
      </Text>
      {workflow.collection && <RecordPicker workflow={workflow} trial={trial} />}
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
