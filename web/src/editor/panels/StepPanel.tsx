import { ActionIcon, Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { ShieldCheck, Trash2 } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import type { Finding } from '../../../../src/definition/check.ts';
import { hasOneWayOut, modeOf, nextStepId } from '../../../../src/definition/graph.ts';
import { kindOf } from '../../../../src/definition/kinds/all.ts';
import type { Mode, Step } from '../../../../src/definition/workflow.ts';
import { Notice } from '../../parts/Notice.tsx';
import { stepKindOf } from '../../wording/step-kinds.ts';
import type { Editing } from '../editing.ts';
import { ApprovalFields } from '../forms/ApprovalFields.tsx';
import { FailureFields } from '../forms/FailureFields.tsx';
import { Choice, Prose, UniqueName } from '../forms/inputs.tsx';
import { KindFields } from '../forms/KindFields.tsx';
import { MoreFields } from '../forms/MoreFields.tsx';
import { type StepForm, stepOptions } from '../forms/step-form.ts';
import { UnresolvedNotes } from '../forms/UnresolvedNotes.tsx';
import { StepSubjects, withPicker } from '../forms/ValuePicker.tsx';
import { type Exit, firstExitOf, replaceStep, startAt } from '../model/edits.ts';
import { GUARANTEES, guaranteeOf } from '../model/guarantee.ts';
import { MODE_NAMES } from '../model/plain-words.ts';
import { following, renameStep } from '../model/rename.ts';
import { subjectsOf } from '../model/subjects.ts';
import { Problems } from './Problems.tsx';

const MODES = Object.entries(MODE_NAMES).map(([value, label]) => ({ value, label }));

function formOf(editing: Editing & { step: Step }): StepForm {
  const { workflow, step, change } = editing;

  return {
    ...editing,
    patch: (keys, rename) =>
      change(
        following(replaceStep(workflow, step, { ...step, ...keys } as Step), ['steps', step.id], rename),
      ),
  };
}

const MainFields = memo(function MainFields(editing: Editing & { step: Step }): ReactNode {
  const form = formOf(editing);
  const { step, patch, workflow, outline } = form;
  const loaders = outline.loadersFor(step);

  return (
    <StepSubjects value={subjectsOf(step, outline)}>
      <TextInput
        {...withPicker('Title', step.title, (title) => patch({ title }))}
        placeholder={step.id}
        value={step.title ?? ''}
        onChange={({ target }) => patch({ title: target.value || undefined })}
      />
      {'default' in kindOf(step).mode && (
        <Choice
          label="Done"
          value={modeOf(step)}
          options={MODES}
          onChange={(mode) => patch({ mode: mode as Mode })}
        />
      )}
      {(loaders.length > 0 || step.on !== undefined) && (
        <Choice
          label="Works on"
          none="The run's record"
          value={step.on}
          options={stepOptions(outline, loaders)}
          onChange={(id) => patch({ on: id || undefined })}
        />
      )}
      <KindFields {...form} />
      {step.type !== 'end' && (
        <Prose
          {...withPicker('Instructions', step.prompt, (prompt) => patch({ prompt }))}
          value={step.prompt}
          onChange={(prompt) => patch({ prompt })}
        />
      )}
      {('default' in kindOf(step).mode || step.approval) && <ApprovalFields {...form} />}
      {hasOneWayOut(step) && (
        <Choice
          label={step.type === 'parallel' ? 'The branches meet at' : 'Goes to'}
          value={nextStepId(workflow, step)}
          options={stepOptions(outline)}
          onChange={(next) => patch({ next })}
        />
      )}
    </StepSubjects>
  );
});

interface Props extends Editing {
  step: Step;
  findings: Finding[];
  onChoose(exit: Exit): void;
  onRemove(): void;
}

export function StepPanel({ findings, onChoose, onRemove, ...editing }: Props): ReactNode {
  const { step, workflow, outline, context, change, isReadOnly } = editing;
  const { name, icon: Icon } = stepKindOf(step.type);
  const guarantee = guaranteeOf(step, outline, context);
  const [isMoreOpen, setMoreOpen] = useState(false);

  function rename(id: string): void {
    change(renameStep(workflow, step.id, id));
    onChoose(firstExitOf({ ...step, id }));
  }

  return (
    <Stack gap="sm">
      <Group gap={8} mih={28}>
        <span className="step-mark" data-tone="accent">
          <Icon size={13} />
        </span>
        <Text fw={600} flex={1}>
          {name}
        </Text>
        {!isReadOnly && workflow.steps.length > 1 && (
          <ActionIcon variant="default" aria-label="Remove the step" onClick={onRemove}>
            <Trash2 size={14} />
          </ActionIcon>
        )}
      </Group>
      <UnresolvedNotes {...formOf(editing)} />
      <fieldset disabled={isReadOnly}>
        <MainFields key={step.id} {...editing} />
      </fieldset>
      {guarantee && (
        <Notice tone={GUARANTEES[guarantee].tone} icon={ShieldCheck}>
          <b>{GUARANTEES[guarantee].name}.</b> {GUARANTEES[guarantee].text}
        </Notice>
      )}
      <details onToggle={({ currentTarget }) => setMoreOpen(currentTarget.open)}>
        <summary>More settings</summary>
        {isMoreOpen && (
          <fieldset disabled={isReadOnly}>
            {step.type !== 'end' && <MoreFields key={step.id} {...formOf(editing)} />}
            {step.type !== 'end' && <FailureFields {...formOf(editing)} />}
            <UniqueName
              label="Id"
              description="Links and expressions follow a new id."
              value={step.id}
              taken={outline.stepIds}
              onChange={rename}
            />
            <Button
              variant="default"
              disabled={workflow.steps[0] === step}
              onClick={() => change(startAt(workflow, step.id))}
            >
              Start the workflow here
            </Button>
          </fieldset>
        )}
      </details>
      <Problems
        findings={findings.filter(({ stepId, path }) => stepId === step.id && path[2] !== 'unresolved')}
      />
    </Stack>
  );
}
