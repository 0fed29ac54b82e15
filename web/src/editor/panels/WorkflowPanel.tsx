import { Stack, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Finding } from '../../../../src/definition/check.ts';
import { namesOf, segmentsOf } from '../../../../src/definition/checks/context.ts';
import type { Workflow } from '../../../../src/definition/workflow.ts';
import type { Editing } from '../editing.ts';
import { FormEditor } from '../forms/FormEditor.tsx';
import { Choice, Choices, Prose } from '../forms/inputs.tsx';
import { withoutUndefined } from '../model/edits.ts';
import { following } from '../model/rename.ts';
import { Problems } from './Problems.tsx';

export function WorkflowPanel({
  workflow,
  context,
  change,
  isReadOnly,
  findings,
}: Editing & { findings: Finding[] }): ReactNode {
  const patch = (keys: Partial<Workflow>): void => change(withoutUndefined({ ...workflow, ...keys }));
  const segments = segmentsOf(context, workflow.collection);

  return (
    <Stack gap="sm">
      <fieldset disabled={isReadOnly}>
        <TextInput
          label="Name"
          maxLength={200}
          value={workflow.name}
          onChange={({ target }) => patch({ name: target.value })}
        />
        <Prose
          label="Description"
          description="Assistants choose a workflow by this."
          value={workflow.description}
          onChange={(description) => patch({ description })}
        />
        <Choice
          label="Runs on"
          none="No record"
          value={workflow.collection}
          options={namesOf(context.collections)}
          onChange={(collection) => patch({ collection })}
        />
        <Choices
          label="Teams"
          none="Every team"
          value={workflow.teams}
          options={context.teams}
          onChange={(teams) => patch({ teams })}
        />
        {(workflow.collection || workflow.segments) && (
          <Choices
            label="Segments"
            none="Any record"
            value={workflow.segments}
            options={segments}
            onChange={(chosen) => patch({ segments: chosen })}
          />
        )}
        <FormEditor
          label="Inputs"
          form={workflow.inputs}
          collections={context.collections}
          onChange={(inputs, rename) =>
            change(following(withoutUndefined({ ...workflow, inputs }), ['inputs'], rename))
          }
        />
      </fieldset>
      <Problems findings={findings.filter(({ stepId }) => stepId === undefined)} />
    </Stack>
  );
}
