import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Workflow } from '../../../../src/definition/workflow.ts';
import { FormFields } from '../../parts/FormFields.tsx';
import { Loading } from '../../parts/Loaded.tsx';
import { Notice, Refusal } from '../../parts/Notice.tsx';
import { Section } from '../../parts/Page.tsx';
import { useRecordOptions } from '../../parts/RecordField.tsx';
import { Fields } from '../../parts/Values.tsx';
import { PreviewView } from '../../screens/workflows/StartDialog.tsx';
import { Choice } from '../forms/inputs.tsx';
import { Need } from './Need.tsx';
import { SaveCaseDialog, SavedCases } from './SavedCases.tsx';
import type { Trial, Walk } from './trial.ts';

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

function Onward({
  id,
  workflow,
  trial,
  walk,
}: {
  id: string;
  workflow: Workflow;
  trial: Trial;
  walk: Walk;
}): ReactNode {
  const [isSaving, setSaving] = useState(false);
  const { script, setScript } = trial;

  // The button that has moved the walk is gone.
  const start = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) start.current?.focus();
  }, []);

  return (
    <Stack ref={start} gap="sm" tabIndex={-1} role="group" aria-label="How the walk goes on">
      {walk.figures.map(({ stepIndex, title, values }) => (
        <Section key={stepIndex} title={`Figures of ${title}`}>
          <Fields values={values} />
        </Section>
      ))}
      {walk.output !== undefined && <Fields values={{ output: walk.output }} />}
      {walk.misfit ? (
        <Notice tone="warn">An earlier answer does not fit. {walk.misfit}</Notice>
      ) : (
        walk.needs.map((need) => (
          <Need
            key={need.stepIndex}
            need={need}
            onLine={(line) => setScript([...script, { step: need.stepName, ...line }])}
          />
        ))
      )}
      <Group gap="xs">
        {script.length > 0 && (
          <Button variant="default" onClick={() => setScript(script.slice(0, -1))}>
            Take back
          </Button>
        )}
        {script.length > 1 && (
          <Button variant="default" onClick={() => setScript([])}>
            Start again
          </Button>
        )}
        {!walk.misfit && !walk.needs.some(({ kind }) => kind === 'call') && (
          <Button variant="default" onClick={() => setSaving(true)}>
            Save as a test case
          </Button>
        )}
      </Group>
      {isSaving && (
        <SaveCaseDialog
          id={id}
          workflow={workflow}
          trial={trial}
          walk={walk}
          onClose={() => setSaving(false)}
        />
      )}
    </Stack>
  );
}

export function TryPanel({
  id,
  workflow,
  trial,
  hasProblems,
}: {
  id: string;
  workflow: Workflow;
  trial: Trial;
  hasProblems: boolean;
}): ReactNode {
  const { preview } = trial;
  if (hasProblems) return <Notice tone="warn">Mend the workflow's problems to try it.</Notice>;

  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        Follows this draft on real data, under your role. Nothing is written, sent or called.
      </Text>
      {workflow.collection && <RecordPicker workflow={workflow} trial={trial} />}
      <FormFields form={workflow.inputs} values={trial.inputs} onChange={trial.setInputs} />
      {!trial.isComplete && <Notice>Fill in the required inputs.</Notice>}
      {preview.isLoading && <Loading />}
      {preview.data && (
        <Section title="What would happen">
          <PreviewView
            {...preview.data}
            ending={
              preview.data.walk?.status === 'aborted'
                ? 'The run is aborted.'
                : trial.script.length > 0
                  ? 'The run finishes.'
                  : undefined
            }
          />
        </Section>
      )}
      {preview.data?.walk && <Onward id={id} workflow={workflow} trial={trial} walk={preview.data.walk} />}
      <Refusal error={preview.error} />
      <SavedCases id={id} workflow={workflow} />
    </Stack>
  );
}
