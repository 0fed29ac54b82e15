import { Group, Stack, Text } from '@mantine/core';
import { MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { RecordLink } from '../../parts/links.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Tag, type Tone } from '../../parts/Tag.tsx';
import { Time } from '../../parts/Time.tsx';
import { Fields, hasValues } from '../../parts/Values.tsx';
import type { Run, RunStep } from '../../server/api.ts';
import { stepKindOf } from '../../wording/step-kinds.ts';
import { Effect, Reasoning } from './Effects.tsx';
import { ReviseButton } from './ReviseButton.tsx';
import { STATUSES } from './run-facts.tsx';

const MAX_UNFOLDED_FIELDS = 5;
const INDENT = 24;

interface Props {
  run: Run;
  step: RunStep;
}

function isCurrent({ run, step }: Props): boolean {
  return step.stepIndex === run.steps.at(-1)?.stepIndex;
}

function toneOf({ run, step }: Props): Tone {
  if (isCurrent({ run, step })) return STATUSES[run.summary.status].tone;
  if (step.cancelled || step.revised) return 'plain';
  if (step.context.error) return 'bad';

  return step.done && !step.context.declined ? 'good' : 'plain';
}

function depthOf(run: Run, { frame }: RunStep): number {
  const parent = run.steps.find(({ stepIndex }) => stepIndex === frame);

  return parent ? depthOf(run, parent) + 1 : 0;
}

function answerOf({ context, answeredBy, stepDefinition: { type } }: RunStep): string | undefined {
  if (!answeredBy) return undefined;

  const verb = context.declined ? 'Declined' : type === 'escalation' ? 'Taken over' : 'Answered';

  return `${verb} by ${context.answeredByAssistant ? 'the assistant, for ' : ''}${answeredBy.email}`;
}

function Marks({
  step: { context, revised, cancelled, performed, stepDefinition },
}: Pick<Props, 'step'>): ReactNode {
  return (
    <>
      {context.selectedOption && <Tag tone="accent">{context.selectedOption}</Tag>}
      {stepDefinition.type === 'start-sub-workflow' && <Tag>Sub-workflow begins</Tag>}
      {stepDefinition.type === 'close-sub-workflow' && <Tag>Sub-workflow ends</Tag>}
      {context.escalationState && <Tag>Escalated</Tag>}
      {context.overdue && <Tag tone="bad">Overdue</Tag>}
      {revised && <Tag>Revised</Tag>}
      {cancelled && <Tag>Cancelled</Tag>}
      {(revised || cancelled) && performed && <Tag tone="warn">Its change stays</Tag>}
    </>
  );
}

function Findings({ step }: Pick<Props, 'step'>): ReactNode {
  const { result, change, stepDefinition } = step;
  if (change || stepDefinition.type === 'condition' || !hasValues(result)) return null;
  if (Object.keys(result).length <= MAX_UNFOLDED_FIELDS) return <Fields values={result} />;

  return (
    <details>
      <summary>{Object.keys(result).length} fields</summary>
      <Stack pt="xs">
        <Fields values={result} />
      </Stack>
    </details>
  );
}

function Entry({ run, step }: Props): ReactNode {
  const { type, taskType, title } = step.stepDefinition;
  const { icon: Icon } = stepKindOf(taskType ?? type);
  const answer = answerOf(step);
  const isOpen = isCurrent({ run, step }) && run.runState === 'started';

  return (
    <li style={{ marginLeft: depthOf(run, step) * INDENT }}>
      <span className="step-mark" data-tone={toneOf({ run, step })}>
        <Icon size={13} />
      </span>
      <Stack gap={6}>
        <Group gap={8} mih={24}>
          <Text size="sm" fw={500} td={step.cancelled || step.revised ? 'line-through' : undefined}>
            {step.title ?? title}
          </Text>
          <Marks step={step} />
          <Group gap={8} ml="auto" fz="xs" c="dimmed">
            {step.mayRevise && !run.whyNotSteer && <ReviseButton run={run} step={step} />}
            <Time at={step.enteredAt} />
          </Group>
        </Group>
        {answer && (
          <Text size="xs" c="dimmed">
            {answer}
          </Text>
        )}
        {step.comment && <Notice icon={MessageSquare}>{step.comment}</Notice>}
        {!isOpen && step.context.error && (
          <Text size="sm" c="var(--bad)">
            {step.context.error}
          </Text>
        )}
        {!isOpen && <Reasoning text={step.reasoning} />}
        {step.record && type === 'task' && (
          <Text size="sm">
            <RecordLink {...step.record} />
          </Text>
        )}
        {step.performed && <Effect change={step.change} call={step.call} />}
        <Findings step={step} />
        {step.isWithheld && (
          <Text size="xs" c="dimmed">
            Your role cannot read what this step found.
          </Text>
        )}
      </Stack>
    </li>
  );
}

export function Timeline({ run, steps }: { run: Run; steps: RunStep[] }): ReactNode {
  return (
    <ol className="timeline">
      {steps.map((step) => (
        <Entry key={step.stepIndex} run={run} step={step} />
      ))}
    </ol>
  );
}
