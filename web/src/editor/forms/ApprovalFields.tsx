import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { type Approval, MAX_APPROVERS } from '../../../../src/definition/kinds/common-keys.ts';
import { withoutUndefined } from '../model/edits.ts';
import { Choice, Choices } from './inputs.tsx';
import type { StepForm } from './step-form.ts';

/** Anything but a number within bounds stays text, which a draft can hold and the checker explains. */
function countFrom(text: string): Approval['count'] {
  if (text === '') return undefined;

  return /^\d+$/.test(text) && Number(text) <= MAX_APPROVERS ? Number(text) : text;
}

export function ApprovalFields({ step: { approval }, patch, context }: StepForm): ReactNode {
  const set = (changed: Approval): void => patch({ approval: withoutUndefined(changed) });

  return (
    <>
      <Choice
        label="Needs approval from"
        none="Nobody"
        value={approval?.inbox}
        options={context.inboxes}
        onChange={(inbox) => (inbox ? set({ ...approval, inbox }) : patch({ approval: undefined }))}
      />
      {approval && (
        <>
          <TextInput
            label="How many people"
            description="A number or a ${{ }}. The person who started the run never counts."
            placeholder="1"
            value={approval.count ?? ''}
            onChange={({ target }) => set({ ...approval, count: countFrom(target.value) })}
          />
          <Choices
            label="With the role"
            none="Any role"
            value={approval.roles}
            options={context.roles}
            onChange={(roles) => set({ ...approval, roles })}
          />
        </>
      )}
    </>
  );
}
