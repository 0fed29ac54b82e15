import type { ReactNode } from 'react';
import { Choice, Flag } from './inputs.tsx';
import { type StepForm, stepOptions } from './step-form.ts';
import { WaitingFields } from './WaitingFields.tsx';

/** Who may answer a step, and what happens if nobody does. */
export function MoreFields(form: StepForm): ReactNode {
  const { step, patch, outline, context } = form;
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
      <WaitingFields {...form} />
    </>
  );
}
