import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { type Approval, MAX_APPROVERS } from '../../../../src/definition/kinds/common-keys.ts';
import { withoutUndefined } from '../model/edits.ts';
import { subjectsOf } from '../model/subjects.ts';
import { readTiers, type Tier, writeTiers } from '../model/tiers.ts';
import { ConditionBuilder } from './ConditionBuilder.tsx';
import { Choice, Choices } from './inputs.tsx';
import { Row, Rows } from './Rows.tsx';
import type { StepForm } from './step-form.ts';

const COUNTS = Array.from({ length: MAX_APPROVERS + 1 }, (_, count) => ({
  value: String(count),
  label: String(count || 'Nobody'),
}));
const STARTER = 'The person who started the run never counts.';

/** Anything but a number within bounds stays text, which a draft can hold and the checker explains. */
function countFrom(text: string): Approval['count'] {
  if (text === '') return undefined;

  return /^\d+$/.test(text) && Number(text) <= MAX_APPROVERS ? Number(text) : text;
}

function CountFields({
  step,
  outline,
  onChange,
}: Pick<StepForm, 'step' | 'outline'> & { onChange(count: Approval['count']): void }): ReactNode {
  const { tiers, otherwise } = readTiers(step.approval?.count);
  const set = (next: Tier[]): void => onChange(writeTiers({ tiers: next, otherwise }));

  return (
    <>
      {tiers.length === 0 ? (
        <TextInput
          label="How many people"
          description={STARTER}
          placeholder="1"
          value={otherwise ?? ''}
          onChange={({ target }) => onChange(countFrom(target.value))}
        />
      ) : (
        <Choice
          label="How many people"
          description={`Unless a tier holds: the first that does decides. ${STARTER}`}
          value={String(otherwise)}
          options={COUNTS}
          onChange={(count) => onChange(writeTiers({ tiers, otherwise: Number(count) }))}
        />
      )}
      <Rows
        label="Tiers"
        add="Add a tier"
        onAdd={typeof otherwise === 'string' ? undefined : () => set([...tiers, { when: '', count: 2 }])}
      >
        {[...tiers.entries()].map(([position, tier]) => (
          <Row
            key={position}
            label={`Tier ${position + 1}`}
            onRemove={() => set(tiers.toSpliced(position, 1))}
          >
            <ConditionBuilder
              none="Choose…"
              when={tier.when}
              subjects={subjectsOf(step, outline)}
              collection={outline.collectionOf(step)}
              onChange={(when = '') => set(tiers.with(position, { ...tier, when }))}
            />
            <Choice
              label="People"
              value={String(tier.count)}
              options={COUNTS}
              onChange={(count) => set(tiers.with(position, { ...tier, count: Number(count) }))}
            />
          </Row>
        ))}
      </Rows>
    </>
  );
}

export function ApprovalFields({ step, patch, context, outline }: StepForm): ReactNode {
  const { approval } = step;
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
          <CountFields step={step} outline={outline} onChange={(count) => set({ ...approval, count })} />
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
