import { NativeSelect, Text } from '@mantine/core';
import { memo, type ReactNode } from 'react';
import { STEP_TYPES, titleOf } from '../../../src/definition/graph.ts';
import { MAX_STEPS_PER_WORKFLOW, type Step } from '../../../src/definition/workflow.ts';
import { stepKindOf } from '../wording/step-kinds.ts';
import type { Editing } from './editing.ts';
import { type Exit, firstExitOf, insertStep } from './model/edits.ts';
import { newStep } from './model/new-step.ts';

interface Props extends Editing {
  exit: Exit | undefined;
  onChoose(exit: Exit): void;
}

function placeOf(step: Step | undefined, exit: Exit | undefined): string {
  if (!step) return 'At the start';
  if (exit?.kind === 'decline') return `If "${titleOf(step)}" is declined`;
  if (exit?.kind === 'overdue') return `If "${titleOf(step)}" is overdue`;
  if (exit?.kind === 'error') return `If "${titleOf(step)}" fails`;
  if (exit?.kind === 'refusal') return `If "${titleOf(step)}" is refused`;
  if (exit?.kind === 'branch') return `First in this branch of "${titleOf(step)}"`;
  if (step.type === 'parallel') return `After all the branches of "${titleOf(step)}"`;

  return `${step.type === 'end' ? 'Before' : 'After'} "${titleOf(step)}"`;
}

export const Palette = memo(function Palette({
  workflow,
  outline,
  change,
  isReadOnly,
  exit,
  onChoose,
}: Props): ReactNode {
  const chosen = exit && outline.steps.get(exit.from);
  const isFull = workflow.steps.length >= MAX_STEPS_PER_WORKFLOW;

  function add(step: Step): void {
    change(insertStep(workflow, step, exit));
    onChoose(firstExitOf(step));
  }

  return (
    <section className="editor-palette" aria-label="Add a step">
      <Text size="xs" fw={600} px={8}>
        Add a step
      </Text>
      <div className="editor-kinds">
        {STEP_TYPES.map((type) => {
          const { name, icon: Icon } = stepKindOf(type);

          return (
            <button
              key={type}
              type="button"
              disabled={isFull || isReadOnly}
              onClick={() => add(newStep(workflow, type))}
            >
              <Icon size={15} />
              {name}
            </button>
          );
        })}
      </div>
      <Text size="xs" c="dimmed" px={8} lineClamp={3}>
        {isFull ? `A workflow has at most ${MAX_STEPS_PER_WORKFLOW} steps.` : placeOf(chosen, exit)}
      </Text>
      {chosen?.type === 'condition' && exit?.kind === 'option' && (
        <NativeSelect
          size="xs"
          px={8}
          label="On the branch"
          value={exit.answer}
          data={[...new Set(chosen.options.map(({ answer }) => answer))]}
          onChange={({ target }) => onChoose({ ...exit, answer: target.value })}
        />
      )}
    </section>
  );
});
