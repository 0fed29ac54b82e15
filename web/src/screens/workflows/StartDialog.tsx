import { Group, Stack, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import type { Values } from '../../../../src/definition/value.ts';
import type { Output } from '../../../../src/doors/client/index.ts';
import { ChangedRows } from '../../parts/ChangedRows.tsx';
import { ChangeTable } from '../../parts/ChangeTable.tsx';
import { Dialog } from '../../parts/Dialog.tsx';
import { useLacksFile } from '../../parts/FileField.tsx';
import { FormFields, isFilledIn } from '../../parts/FormFields.tsx';
import { Loading } from '../../parts/Loaded.tsx';
import { Notice, Refusal } from '../../parts/Notice.tsx';
import { Section } from '../../parts/Page.tsx';
import { Tag } from '../../parts/Tag.tsx';
import { api, type Workflow } from '../../server/api.ts';
import { useOnce } from '../../server/changes.ts';
import { inFormsWords } from '../../wording/form-errors.ts';
import { counted } from '../../wording/names.ts';
import { stepKindOf } from '../../wording/step-kinds.ts';

type Preview = Output<'previewRun'>;

const STOPS = {
  person: 'waits for a person at',
  'outside-call': 'calls an outside system at',
  wait: 'pauses at',
  error: 'would fail at',
};

function PreviewedStep({ title, type, selectedOption }: Preview['steps'][number]): ReactNode {
  const { icon: Icon } = stepKindOf(type);

  return (
    <Group gap={8} fz="sm">
      <span className="step-mark" data-tone="plain">
        <Icon size={13} />
      </span>
      {title}
      {selectedOption && <Tag tone="accent">{selectedOption}</Tag>}
    </Group>
  );
}

/** A preview's new record has been rolled back, so there is nothing to link to. */
function withoutNewId(change: Preview['changes'][number]): Preview['changes'][number] {
  return change.before ? change : { ...change, recordId: undefined };
}

function Stop({
  reason,
  title,
  error,
  approvers,
  proposed,
  proposedChanges,
  changeSummary,
}: NonNullable<Preview['stopsAt']>): ReactNode {
  const what = approvers ? `waits for ${counted(approvers, 'approval')} at` : STOPS[reason];

  return (
    <>
      <Notice tone={reason === 'error' ? 'bad' : 'plain'}>
        The run {what} "{title}". {error}
      </Notice>
      {proposedChanges ? (
        <ChangedRows changes={proposedChanges} changeSummary={changeSummary} />
      ) : (
        proposed && <ChangeTable before={proposed.before} after={proposed.after} />
      )}
    </>
  );
}

export function PreviewView({
  steps,
  changes,
  changeSummary,
  stopsAt,
  ending = 'The run finishes without needing anybody.',
}: Preview & { ending?: string }): ReactNode {
  // A `change` writes any rows of any collection, so each must be named.
  const namesRows =
    changeSummary !== undefined ||
    changes.some(({ causedBy, triggers }) => causedBy || triggers) ||
    (steps.some(({ type }) => type === 'change') && changes.length > 0);

  return (
    <Stack gap={8}>
      {Object.entries(steps).map(([position, step]) => (
        <PreviewedStep key={position} {...step} />
      ))}
      {namesRows ? (
        <ChangedRows changes={changes.map(withoutNewId)} changeSummary={changeSummary} />
      ) : (
        Object.entries(changes).map(([position, { before, after }]) => (
          <ChangeTable key={position} before={before} after={after} />
        ))
      )}
      {stopsAt ? <Stop {...stopsAt} /> : <Notice>{ending}</Notice>}
    </Stack>
  );
}

export function StartDialog({
  workflow,
  recordId,
  onClose,
}: {
  workflow: Workflow;
  /** None for a workflow with no collection. */
  recordId?: string;
  onClose(): void;
}): ReactNode {
  const navigate = useNavigate();
  const { id } = workflow;
  const [inputs, setInputs] = useState<Values>({});
  const [settled] = useDebouncedValue(inputs, 400);
  const isComplete = isFilledIn(workflow.inputs, settled);
  const preview = useQuery({
    queryKey: ['preview', id, recordId, settled],
    queryFn: () => api.previewRun({ id, recordId, inputs: settled }),
    enabled: isComplete,
    gcTime: 0,
  });
  const lacksFile = useLacksFile();
  const once = useOnce();
  const start = useMutation({
    mutationFn: () => once({ id, recordId, inputs }, (keyed) => api.startRun(keyed)),
    onSuccess: ({ runId }) => navigate({ to: '/runs/$id', params: { id: runId } }),
  });

  return (
    <Dialog
      title={`Start ${workflow.name}`}
      onClose={onClose}
      progress={{ ...start, error: inFormsWords(start.error, workflow.inputs) }}
      submit={{ label: 'Start', isDisabled: lacksFile, onSubmit: start.mutate }}
    >
      {workflow.description && (
        <Text size="sm" c="dimmed">
          {workflow.description}
        </Text>
      )}
      <FormFields form={workflow.inputs} values={inputs} onChange={setInputs} />
      <Section title="What will happen">
        {!isComplete && (
          <Text size="sm" c="dimmed">
            Fill in the required fields to see a preview.
          </Text>
        )}
        {preview.isLoading && <Loading />}
        {preview.data && <PreviewView {...preview.data} />}
        <Refusal error={inFormsWords(preview.error, workflow.inputs)} />
      </Section>
    </Dialog>
  );
}
