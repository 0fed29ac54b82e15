import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { STEP_TYPES } from '../../../../src/definition/graph.ts';
import { kindOf } from '../../../../src/definition/kinds/all.ts';
import { MAX_BRANCHES } from '../../../../src/definition/kinds/parallel.ts';
import { MAX_STEPS_PER_WORKFLOW, type StepOf, type StepType } from '../../../../src/definition/workflow.ts';
import { insertStep } from '../model/edits.ts';
import { newStep } from '../model/new-step.ts';
import { Choice } from './inputs.tsx';
import { Row } from './Rows.tsx';
import { type StepForm, stepOptions } from './step-form.ts';

const FIRST_KINDS = STEP_TYPES.filter((type) => type !== 'end').map((type) => ({
  value: type,
  label: kindOf({ type }).name,
}));

export function BranchFields({
  label,
  step,
  patch,
  workflow,
  outline,
  change,
}: StepForm<StepOf<'parallel'>> & { label: string }): ReactNode {
  const { branches } = step;
  const hasRoom = branches.length < MAX_BRANCHES && workflow.steps.length < MAX_STEPS_PER_WORKFLOW;
  const add = (type: string): void =>
    change(insertStep(workflow, newStep(workflow, type as StepType), { from: step.id, kind: 'branch' }));

  return (
    <Stack gap={6} role="group" aria-label={label}>
      <Text size="sm" fw={500}>
        {label}
      </Text>
      {[...branches.entries()].map(([position, first]) => (
        <Row
          key={position}
          label={`Branch ${position + 1}`}
          onRemove={() => patch({ branches: branches.toSpliced(position, 1) })}
        >
          <Choice
            label="Begins at"
            value={first}
            options={stepOptions(outline)}
            onChange={(id) => patch({ branches: branches.with(position, id) })}
          />
        </Row>
      ))}
      {hasRoom && (
        <Choice label="Add a branch" none="That begins with…" value="" options={FIRST_KINDS} onChange={add} />
      )}
    </Stack>
  );
}
