import type { ReactNode } from 'react';
import { modeOf, nextStepId } from '../../../../src/definition/graph.ts';
import { MAX_OPTIONS } from '../../../../src/definition/kinds/condition.ts';
import type { StepOf } from '../../../../src/definition/workflow.ts';
import { withoutUndefined } from '../model/edits.ts';
import { freeName } from '../model/new-step.ts';
import { renameAnswer } from '../model/rename.ts';
import { subjectsOf } from '../model/subjects.ts';
import { ConditionBuilder } from './ConditionBuilder.tsx';
import { Choice, UniqueName } from './inputs.tsx';
import { Row, Rows } from './Rows.tsx';
import { type StepForm, stepOptions } from './step-form.ts';

export function DecisionFields({
  label,
  step,
  patch,
  change,
  workflow,
  outline,
}: StepForm<StepOf<'condition'>> & { label: string }): ReactNode {
  const { options } = step;
  const subjects = subjectsOf(step, outline);
  const targets = stepOptions(outline);
  const answer = freeName('Other', (name) => options.some((option) => option.answer === name));
  const add = (): void =>
    patch({ options: [...options, withoutUndefined({ answer, next: options.at(-1)?.next })] });

  return (
    <Rows label={label} add="Add a branch" onAdd={options.length < MAX_OPTIONS ? add : undefined}>
      {[...options.entries()].map(([position, option]) => {
        const set = (keys: Partial<typeof option>): void =>
          patch({ options: options.with(position, withoutUndefined({ ...option, ...keys })) });
        const remove = (): void => patch({ options: options.toSpliced(position, 1) });

        return (
          <Row
            key={position}
            label={`Branch ${position + 1}`}
            onRemove={options.length > 1 ? remove : undefined}
          >
            <UniqueName
              label="Answer"
              maxLength={200}
              value={option.answer}
              taken={options.map((each) => each.answer)}
              onChange={(to) => change(renameAnswer(workflow, step, position, to))}
            />
            {(modeOf(step) !== 'manual' || option.when !== undefined) && (
              <ConditionBuilder
                when={option.when}
                subjects={subjects}
                collection={outline.collectionOf(step)}
                onChange={(when) => set({ when })}
              />
            )}
            <Choice
              label="Goes to"
              value={option.next ?? nextStepId(workflow, step)}
              options={targets}
              onChange={(next) => set({ next })}
            />
          </Row>
        );
      })}
    </Rows>
  );
}
