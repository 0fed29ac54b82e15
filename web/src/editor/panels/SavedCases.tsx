import { Button, Group, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { stringify } from 'yaml';
import type { Workflow } from '../../../../src/definition/workflow.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import { Section } from '../../parts/Page.tsx';
import { Snippet } from '../../parts/Snippet.tsx';
import { api } from '../../server/api.ts';
import { useChange } from '../../server/changes.ts';
import { CaseDialog } from './CaseDialog.tsx';
import type { Trial, Walk } from './trial.ts';

interface Props {
  id: string;
  workflow: Workflow;
  trial: Trial;
  walk: Walk;
  onClose(): void;
}

export function SaveCaseDialog({ id, workflow, trial, walk, onClose }: Props): ReactNode {
  const [name, setName] = useState('');
  const { recordId: record, triedInputs: inputs, script } = trial;
  const expect = { status: walk.status, path: walk.path };
  const save = useChange(
    () => api.saveTestCase({ id, name, record, inputs, script, expect, definition: workflow }),
    {
      onSuccess: onClose,
    },
  );
  const file = {
    name,
    workflow: workflow.name,
    record,
    inputs,
    script,
    expect: { ...expect, output: walk.output },
  };

  return (
    <Dialog
      title="Save as a test case"
      onClose={onClose}
      progress={save}
      submit={{ label: 'Save case', onSubmit: save.mutate }}
    >
      <Text size="sm">
        The case keeps the rows that this walk has read. Publish walks it again, and stops if the way, the
        approvers, a write, a call or the output differs.
      </Text>
      <TextInput
        label="Name of the case"
        required
        maxLength={200}
        data-autofocus
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <details className="in-cell">
        <summary>As a file for countersign test</summary>
        <Snippet label="test file" text={stringify(file)} />
      </details>
    </Dialog>
  );
}

export function SavedCases({ id, workflow }: Pick<Props, 'id' | 'workflow'>): ReactNode {
  const { data: cases = [] } = useQuery({
    queryKey: ['test-cases', id],
    queryFn: async () => (await api.listTestCases({ id })).items,
  });
  const [opened, setOpened] = useState<string>();
  const [doomed, setDoomed] = useState<string>();
  const remove = useChange((name: string) => api.deleteTestCase({ id, name }), {
    onSuccess: () => setDoomed(undefined),
  });
  if (cases.length === 0 && opened === undefined) return null;

  return (
    <Section title="Cases that Publish runs">
      {cases.map(({ name, record }) => (
        <Group key={name} gap="xs" wrap="nowrap">
          <Text size="sm" flex={1} className="exact">
            {name} {record !== undefined && <span className="quiet">on #{record}</span>}
          </Text>
          <Button variant="default" aria-label={`Open ${name}`} onClick={() => setOpened(name)}>
            Open
          </Button>
          <Button variant="default" aria-label={`Delete ${name}`} onClick={() => setDoomed(name)}>
            Delete
          </Button>
        </Group>
      ))}
      {opened !== undefined && (
        <CaseDialog id={id} name={opened} workflow={workflow} onClose={() => setOpened(undefined)} />
      )}
      {doomed !== undefined && (
        <Dialog
          title="Delete this case?"
          onClose={() => setDoomed(undefined)}
          progress={remove}
          submit={{ label: 'Delete case', isDangerous: true, onSubmit: () => remove.mutate(doomed) }}
        >
          <Text size="sm">Publish will no longer check "{doomed}". This cannot be undone.</Text>
        </Dialog>
      )}
    </Section>
  );
}
