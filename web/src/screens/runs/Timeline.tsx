import { Button, Group, Stack, Text } from '@mantine/core';
import { Ellipsis, MessageSquare } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { RecordLink } from '../../parts/links.tsx';
import { MaskedText } from '../../parts/MaskedText.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Tag } from '../../parts/Tag.tsx';
import { Time } from '../../parts/Time.tsx';
import type { Run, RunStep } from '../../server/api.ts';
import { counted } from '../../wording/names.ts';
import { stepKindOf } from '../../wording/step-kinds.ts';
import { Votes } from '../task/Votes.tsx';
import { ChangedValues } from '../task/WhatChanged.tsx';
import { branchNumberOf, toneOf } from './cursors.ts';
import { Effect, Reasoning } from './Effects.tsx';
import { Findings } from './Findings.tsx';
import { ReviseButton } from './ReviseButton.tsx';

const INDENT = 24;
/** How many steps a long timeline shows at first, at each of its ends. */
const AT_EACH_END = 30;

interface Props {
  run: Run;
  step: RunStep;
}

function depthOf(run: Run, { frame }: RunStep): number {
  const parent = frame === undefined ? undefined : run.steps[frame];

  return parent ? depthOf(run, parent) + 1 : 0;
}

function answerOf({ context, answeredBy, votes, stepDefinition: { type } }: RunStep): string | undefined {
  if (!answeredBy || (votes?.length && !context.declined)) return undefined;

  const verb = context.declined ? 'Declined' : type === 'escalation' ? 'Taken over' : 'Answered';

  return `${verb} by ${context.answeredByAssistant ? 'the assistant, for ' : ''}${answeredBy.email}`;
}

function Marks({
  step: { context, revised, cancelled, performed, isSkipped, stepDefinition },
}: Pick<Props, 'step'>): ReactNode {
  return (
    <>
      {context.selectedOption && <Tag tone="accent">{context.selectedOption}</Tag>}
      {stepDefinition.type === 'start-sub-workflow' && <Tag>Sub-workflow begins</Tag>}
      {stepDefinition.type === 'close-sub-workflow' && <Tag>Sub-workflow ends</Tag>}
      {context.escalationState && <Tag>Escalated</Tag>}
      {context.overdue && <Tag tone="bad">Overdue</Tag>}
      {context.retries !== undefined && context.retries > 0 && (
        <Tag>{counted(context.retries, 'retry', 'retries')}</Tag>
      )}
      {isSkipped && <Tag>Skipped, since it is done</Tag>}
      {revised && <Tag>Revised</Tag>}
      {cancelled && <Tag>Cancelled</Tag>}
      {(revised || cancelled) && performed && <Tag tone="warn">Its change stays</Tag>}
    </>
  );
}

/** The step's question as it was shown. */
function Asked({
  step: { prompt, proposed, changed, stepIndex, stepDefinition },
}: Pick<Props, 'step'>): ReactNode {
  return (
    <>
      {prompt && (
        <Text size="sm">
          <MaskedText text={prompt} />
        </Text>
      )}
      {changed && (
        <>
          <Text size="xs" c="dimmed">
            Asked again, since values had changed.
          </Text>
          <ChangedValues changed={changed} />
        </>
      )}
      {proposed && (
        <>
          <Text size="xs" c="dimmed">
            Proposed here:
          </Text>
          <Effect {...proposed} stepIndex={stepIndex} stepDefinition={stepDefinition} />
        </>
      )}
    </>
  );
}

function Entry({ run, step }: Props): ReactNode {
  const { type, taskType, title } = step.stepDefinition;
  const { icon: Icon } = stepKindOf(taskType ?? type);
  const answer = answerOf(step);
  const isOpen = step.stepIndex === run.stepIndex && run.runState === 'started';
  const branch = branchNumberOf(run, step);
  const depth = depthOf(run, step) + (branch ? 1 : 0);

  return (
    <li style={{ marginLeft: depth * INDENT }}>
      <span className="step-mark" data-tone={toneOf(run, step)}>
        <Icon size={13} />
      </span>
      <Stack gap={6}>
        <Group gap={8} mih={24}>
          <Text size="sm" fw={500} td={step.cancelled || step.revised ? 'line-through' : undefined}>
            {step.title ?? title}
          </Text>
          {branch && <Tag>Branch {branch}</Tag>}
          <Marks step={step} />
          <Group gap={8} ml="auto" fz="xs" c="dimmed">
            {step.mayRevise && !run.whyNotSteer && <ReviseButton run={run} step={step} />}
            <Time at={step.enteredAt} />
          </Group>
        </Group>
        {!isOpen && <Asked step={step} />}
        {!isOpen && <Votes votes={step.votes} />}
        {answer && (
          <Text size="xs" c="dimmed">
            {answer}
          </Text>
        )}
        {step.comment && (answer || !step.votes?.some(({ comment }) => comment === step.comment)) && (
          <Notice icon={MessageSquare}>{step.comment}</Notice>
        )}
        {!isOpen && step.context.error && (
          <Text size="sm" c="var(--bad)">
            {step.context.error}
          </Text>
        )}
        {!isOpen && <Reasoning text={step.reasoning} />}
        {step.record && (type === 'task' || type === 'start-sub-workflow') && (
          <Text size="sm">
            <RecordLink {...step.record} />
          </Text>
        )}
        {step.performed && <Effect {...step} />}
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
  const [isWhole, setWhole] = useState(false);
  const between = steps.length - 2 * AT_EACH_END;
  const isFolded = !isWhole && between > AT_EACH_END;
  const entryOf = (step: RunStep): ReactNode => <Entry key={step.stepIndex} run={run} step={step} />;

  return (
    <ol className="timeline">
      {(isFolded ? steps.slice(0, AT_EACH_END) : steps).map(entryOf)}
      {isFolded && (
        <li>
          <span className="step-mark">
            <Ellipsis size={13} />
          </span>
          <Button variant="default" size="compact-sm" w="fit-content" onClick={() => setWhole(true)}>
            Show the {counted(between, 'step')} in between
          </Button>
        </li>
      )}
      {isFolded && steps.slice(-AT_EACH_END).map(entryOf)}
    </ol>
  );
}
