import { Button, Stack, Text, Textarea, Title } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useRef, useState } from 'react';
import type { Input } from '../../../../src/client/index.ts';
import type { Values } from '../../../../src/definition/value.ts';
import { hasCode } from '../../../../src/errors.ts';
import { ChangeTable } from '../../parts/ChangeTable.tsx';
import { Dialog } from '../../parts/Dialog.tsx';
import { FormFields } from '../../parts/FormFields.tsx';
import { RecordLink } from '../../parts/links.tsx';
import { Notice, Refusal } from '../../parts/Notice.tsx';
import { useShortcuts } from '../../parts/shortcuts.ts';
import { hasValues } from '../../parts/Values.tsx';
import { api, type Run } from '../../server/api.ts';
import { announceFailure, useChange } from '../../server/changes.ts';
import { humanize } from '../../wording/names.ts';
import { Effect, Reasoning } from '../runs/Effects.tsx';
import { AnswerButtons, type Task } from './AnswerButtons.tsx';
import { Candidates } from './Candidates.tsx';
import { WhatChanged } from './WhatChanged.tsx';

type Reply = Pick<Input<'answerRun'>, 'answer' | 'values' | 'confirm'>;

interface Props {
  run: Run;
  task: Task;
}

function explainIfTooLate(error: Error): void {
  if (hasCode(error, 'step_not_waiting'))
    announceFailure({
      message: 'This step was settled a moment before you answered. Your answer was not used.',
    });
}

function Question({ run, task, values }: Props & { values: Values }): ReactNode {
  const { change, suggested } = task;
  const isOwnRecord = change?.collection === run.collectionId && change.recordId === run.selectedRecordId;

  return (
    <>
      <Stack gap={6}>
        <Title order={2} fz="lg" fw={600}>
          {task.title}
        </Title>
        {task.prompt && <Text className="exact">{task.prompt}</Text>}
      </Stack>
      <WhatChanged changed={task.changed} />
      {task.kind === 'escalation' && (
        <Notice>This run was escalated. Once you take it over, its steps act with your permissions.</Notice>
      )}
      {task.kind === 'approval' && <Notice>This action runs only once it is approved.</Notice>}
      <Reasoning text={run.steps[task.stepIndex]?.reasoning} />
      {task.kind === 'choice' && suggested?.answer && (
        <Text size="sm" c="dimmed">
          Suggested answer: {suggested.answer}
        </Text>
      )}
      {hasValues(suggested?.values) && (
        <Text size="sm" c="dimmed">
          The form is filled in with a suggestion. Check it before you go on.
        </Text>
      )}
      {change?.recordId && !isOwnRecord && (
        <Text size="sm">
          This changes <RecordLink collection={change.collection} id={change.recordId} />.
        </Text>
      )}
      {change ? (
        <ChangeTable before={change.before} after={{ ...change.after, ...values }} />
      ) : (
        <Effect call={task.call} />
      )}
      {task.connector && (
        <Button
          w="fit-content"
          renderRoot={(props) => <Link to="/connectors/$name" params={{ name: task.connector }} {...props} />}
        >
          Sign in to {humanize(task.connector)}
        </Button>
      )}
    </>
  );
}

function afterDecline({ definition, steps, stepIndex }: Run): string {
  const { frame, stepName } = steps[stepIndex] ?? {};
  if (frame !== undefined)
    return 'The step is not carried out. Unless the workflow says otherwise, the run is aborted.';

  const target = definition.steps.find(({ id }) => id === stepName)?.onDecline;
  const next = definition.steps.find(({ id }) => id === target);

  return next
    ? `The run goes on to "${next.title ?? next.id}" instead.`
    : 'The run is aborted, and cannot be resumed.';
}

export function TaskForm({ run, task }: Props): ReactNode {
  const [values, setValues] = useState<Values>(task.suggested?.values ?? {});
  const [picked, setPicked] = useState(task.candidates && task.suggested?.answer);
  const [comment, setComment] = useState('');
  const [isDeclining, setDeclining] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const commentBox = useRef<HTMLTextAreaElement>(null);
  const answer = useChange(
    (reply: Reply) =>
      api.answerRun({
        id: run.id,
        stepIndex: task.stepIndex,
        comment: comment.trim() || undefined,
        ...reply,
      }),
    { onError: explainIfTooLate },
  );

  useShortcuts({ C: () => commentBox.current?.focus() });
  useHotkeys(
    [
      [
        'mod+Enter',
        () =>
          document.querySelector('[role="dialog"]') ??
          form.current?.querySelector<HTMLElement>('[type="submit"]')?.click(),
      ],
    ],
    [],
  );

  const commentProps = {
    'aria-label': 'Comment',
    placeholder: 'Add a comment (optional)',
    autosize: true,
    maxLength: 2000,
    value: comment,
  };

  return (
    <form
      ref={form}
      aria-label="Task"
      className="card task"
      style={{ padding: 20 }}
      onSubmit={(event) => {
        event.preventDefault();
        answer.mutate({ confirm: true, answer: picked, values: task.form && values });
      }}
    >
      <Stack>
        <Question run={run} task={task} values={values} />
        {run.whyNotAnswer ? (
          <Notice>{run.whyNotAnswer}</Notice>
        ) : (
          <>
            {task.candidates && (
              <Candidates candidates={task.candidates} picked={picked} onPick={setPicked} />
            )}
            <FormFields form={task.form} values={values} onChange={setValues} />
            <Textarea
              ref={commentBox}
              {...commentProps}
              onChange={({ target }) => setComment(target.value)}
            />
            <Refusal error={answer.error} />
            <AnswerButtons
              task={task}
              isBusy={answer.isPending}
              onChoose={(option) => answer.mutate({ answer: option })}
              onDecline={() => setDeclining(true)}
            />
          </>
        )}
      </Stack>
      {isDeclining && (
        <Dialog
          title={`Decline "${task.title}"?`}
          onClose={() => setDeclining(false)}
          progress={answer}
          submit={{ label: 'Decline', isDangerous: true, onSubmit: () => answer.mutate({ confirm: false }) }}
        >
          <Text size="sm">{afterDecline(run)}</Text>
          <Textarea data-autofocus {...commentProps} onChange={({ target }) => setComment(target.value)} />
        </Dialog>
      )}
    </form>
  );
}
