import { TextInput } from '@mantine/core';
import { type ReactNode, useRef } from 'react';
import type { Escalate } from '../../../../src/definition/kinds/common-keys.ts';
import { withoutUndefined } from '../model/edits.ts';
import { Choice, Choices } from './inputs.tsx';
import { type StepForm, stepOptions } from './step-form.ts';

function Duration({
  label,
  value = '',
  onChange,
}: {
  label: string;
  value: string | undefined;
  onChange(value: string | undefined): void;
}): ReactNode {
  return (
    <TextInput
      label={label}
      placeholder="Such as 4h or 2d"
      value={value}
      onChange={({ target }) => onChange(target.value || undefined)}
    />
  );
}

/** What happens while nobody answers a step. */
export function WaitingFields({ step, patch, outline, context }: StepForm): ReactNode {
  const { escalate } = step;
  const setEscalate = (changed: Escalate): void => patch({ escalate: withoutUndefined(changed) });
  // Whom it goes to outlasts a time that is deleted in order to type another.
  const cleared = useRef<Escalate>(undefined);

  function setTime(after: string | undefined): void {
    if (after) setEscalate({ ...(escalate ?? cleared.current), after });
    else patch({ escalate: undefined });
    cleared.current = escalate;
  }

  return (
    <>
      <Duration label="Remind every" value={step.remind} onChange={(remind) => patch({ remind })} />
      <Duration label="Escalate after" value={escalate?.after} onChange={setTime} />
      {escalate && (
        <>
          <Choice
            label="Escalate to"
            none="The same inbox"
            value={escalate.inbox}
            options={context.inboxes}
            onChange={(inbox) => setEscalate({ ...escalate, inbox: inbox || undefined })}
          />
          <Choices
            label="Escalate to the role"
            none="Any role"
            value={escalate.roles}
            options={context.roles}
            onChange={(roles) => setEscalate({ ...escalate, roles })}
          />
        </>
      )}
      <Duration label="Due after" value={step.due} onChange={(due) => patch({ due })} />
      <Choice
        label="If overdue"
        none="Keep waiting"
        value={step.onOverdue}
        options={stepOptions(outline)}
        onChange={(id) => patch({ onOverdue: id || undefined })}
      />
      {(context.calendars.length > 0 || step.calendar) && (
        <Choice
          label="Count the working time of"
          none="All time counts"
          value={step.calendar}
          options={context.calendars}
          onChange={(calendar) => patch({ calendar: calendar || undefined })}
        />
      )}
    </>
  );
}
