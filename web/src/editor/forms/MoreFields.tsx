import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { Choice, Flag } from './inputs.tsx';
import { type StepForm, stepOptions } from './step-form.ts';

/** Who may answer a step, and what happens if nobody does. */
export function MoreFields({ step, patch, outline, context }: StepForm): ReactNode {
  const targets = stepOptions(outline);

  return (
    <>
      <Flag
        label="An assistant may answer"
        value={step.assistantMayAnswer}
        onChange={(assistantMayAnswer) => patch({ assistantMayAnswer })}
      />
      <Flag
        label="Not the person who started the run"
        value={step.otherPerson}
        onChange={(otherPerson) => patch({ otherPerson })}
      />
      <Flag
        label="Wait for a go-ahead afterwards"
        value={step.automaticCompletion === false}
        onChange={(waits) => patch({ automaticCompletion: waits ? false : undefined })}
      />
      <Flag
        label="The model fills in what is left open"
        description={context.hasModel ? undefined : 'The settings name no model yet.'}
        value={step.ai}
        onChange={(ai) => patch({ ai })}
      />
      <Choice
        label="If declined"
        none="Abort the run"
        value={step.onDecline}
        options={targets}
        onChange={(id) => patch({ onDecline: id || undefined })}
      />
      <TextInput
        label="Due after"
        placeholder="Such as 4h or 2d"
        value={step.due ?? ''}
        onChange={({ target }) => patch({ due: target.value || undefined })}
      />
      <Choice
        label="If overdue"
        none="Keep waiting"
        value={step.onOverdue}
        options={targets}
        onChange={(id) => patch({ onOverdue: id || undefined })}
      />
    </>
  );
}
