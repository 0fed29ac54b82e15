import { Button, Stack, Text, Title } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Values } from '../../../../src/definition/value.ts';
import { FileViews } from '../../parts/Files.tsx';
import { RecordLink } from '../../parts/links.tsx';
import { MaskedText } from '../../parts/MaskedText.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { hasValues } from '../../parts/Values.tsx';
import type { Run } from '../../server/api.ts';
import { useMe } from '../../server/me.ts';
import { humanize } from '../../wording/names.ts';
import { Effect, Reasoning } from '../runs/Effects.tsx';
import type { Task } from './AnswerButtons.tsx';
import { Nudges } from './Nudges.tsx';
import { Tally } from './Votes.tsx';
import { WhatChanged } from './WhatChanged.tsx';

interface Props {
  run: Run;
  task: Task;
  /** What the form holds now. */
  values: Values;
}

function Suggestion({ task: { kind, suggested, approval } }: Pick<Props, 'task'>): ReactNode {
  const isVotedOn = Boolean(approval?.votes.length);

  return (
    <>
      {kind === 'choice' && suggested?.answer && (
        <Text size="sm" c="dimmed">
          {isVotedOn
            ? `The votes so far are for "${suggested.answer}". Another answer replaces them.`
            : `Suggested answer: ${suggested.answer}`}
        </Text>
      )}
      {hasValues(suggested?.values) && (
        <Text size="sm" c="dimmed">
          {isVotedOn
            ? 'Approving other values than those approved so far replaces the votes.'
            : 'The form is filled in with a suggestion. Check it before you go on.'}
        </Text>
      )}
    </>
  );
}

/** Only the sign-in of the person whom the run acts as can mend it. */
function SignIn({ task: { connector, signsIn } }: Pick<Props, 'task'>): ReactNode {
  const me = useMe();
  if (!connector) return null;

  const isMine = signsIn?.id === me.id;

  return (
    <>
      <Text>
        This run acts as {isMine ? 'you' : signsIn?.email}, and goes on by itself once{' '}
        {isMine ? 'you' : 'they'} have signed in to {humanize(connector)}.
        {!isMine && ' They can do so under Account.'}
      </Text>
      {isMine && (
        <Button
          w="fit-content"
          renderRoot={(props) => <Link to="/connectors/$name" params={{ name: connector }} {...props} />}
        >
          Sign in to {humanize(connector)}
        </Button>
      )}
    </>
  );
}

export function Question({ run, task, values }: Props): ReactNode {
  const { change, changes, call, approval } = task;
  const isOwnRecord = change?.collection === run.collectionId && change.recordId === run.selectedRecordId;

  return (
    <>
      <Stack gap={6}>
        <Title order={2} fz="lg" fw={600}>
          {task.title}
        </Title>
        {task.prompt && !task.connector && (
          <Text>
            <MaskedText text={task.prompt} />
          </Text>
        )}
      </Stack>
      <WhatChanged changed={task.changed} />
      {!task.changed && Boolean(run.steps[task.stepIndex]?.context.retries) && (
        <Notice tone="warn">
          This step has been tried before and did not go through, so it is asked again.
        </Notice>
      )}
      {run.steps[task.stepIndex]?.context.awaitingInputReason === 'approval-lapsed' && (
        <Notice tone="warn">
          An earlier approval no longer counts: it has been used, or its giver may no longer approve. So this
          is asked again.
        </Notice>
      )}
      {task.kind === 'escalation' && (
        <Notice>This run was escalated. Once you take it over, its steps act with your permissions.</Notice>
      )}
      {task.kind === 'approval' && <Notice>This action runs only once it is approved.</Notice>}
      <Reasoning text={run.steps[task.stepIndex]?.reasoning} />
      <Suggestion task={task} />
      {change?.recordId && !isOwnRecord && (
        <Text size="sm">
          This changes <RecordLink collection={change.collection} id={change.recordId} />.
        </Text>
      )}
      <Effect
        {...task}
        change={change && { ...change, after: { ...change.after, ...values } }}
        stepDefinition={run.steps[task.stepIndex]?.stepDefinition}
      />
      <FileViews
        values={[change, changes, call, task.suggested, run.inputs, run.steps.map(({ result }) => result)]}
      />
      {approval && <Tally approval={approval} values={task.suggested?.values} rule={task.rule} />}
      <Nudges task={task} />
      <SignIn task={task} />
    </>
  );
}
