import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { type ReactNode, useRef, useState } from 'react';
import type { Values } from '../../../../src/definition/value.ts';
import type { Input } from '../../../../src/doors/client/index.ts';
import { hasCode } from '../../../../src/errors.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import { useDraft } from '../../parts/draft.ts';
import { useLacksFile } from '../../parts/FileField.tsx';
import { FormFields } from '../../parts/FormFields.tsx';
import { Notice, Refusal } from '../../parts/Notice.tsx';
import { useShortcuts } from '../../parts/shortcuts.ts';
import { api, type Run } from '../../server/api.ts';
import { announceFailure, useChange } from '../../server/changes.ts';
import { useMe } from '../../server/me.ts';
import { inFormsWords } from '../../wording/form-errors.ts';
import { AbortButton } from '../runs/AbortButton.tsx';
import { AnswerButtons, type Task } from './AnswerButtons.tsx';
import { Candidates } from './Candidates.tsx';
import { Question } from './Question.tsx';
import { hasVotedOn, missingVotesOf } from './Votes.tsx';

type Reply = Pick<Input<'answerRun'>, 'answer' | 'values' | 'confirm'>;

interface Props {
  run: Run;
  task: Task;
}

function explainIfTooLate(error: Error): void {
  if (hasCode(error, 'step_not_waiting')) announceFailure(error);
}

export function afterDecline({ definition, steps, stepIndex }: Run): string {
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
  const place = `${run.id} ${run.createdAt} ${task.stepIndex} ${task.kind}`;
  const [typed, setValues, dropValues] = useDraft<Values | null>(`${place} values`, null);
  const [suggested] = useState(task.suggested?.values ?? {});
  const values = typed ?? suggested;
  const [picked, setPicked] = useState(task.candidates && task.suggested?.answer);
  const [comment, setComment, dropComment] = useDraft(`${place} comment`, '');
  const [isDeclining, setDeclining] = useState(false);
  const lacksFile = useLacksFile();
  const me = useMe();
  const { approval } = task;
  const whyNot = run.whyStranded ?? run.whyNotAnswer;
  const hasVoted = hasVotedOn(task, me);
  const mayOnlyDecline = !hasVoted && !run.whyStranded && Boolean(run.whyNotAnswer) && !run.whyNotDecline;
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
    {
      onError: explainIfTooLate,
      onSuccess() {
        dropValues();
        dropComment();
      },
    },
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
        <Question
          run={run}
          task={task}
          values={hasVoted || whyNot ? (task.suggested?.values ?? {}) : values}
        />
        {approval && hasVoted && (
          <Notice tone="good">You have approved. Waiting for {missingVotesOf(approval)} more.</Notice>
        )}
        {!hasVoted && whyNot && <Notice>{whyNot}</Notice>}
        {run.whyStranded && !run.whyNotSteer && (
          <Group>
            <AbortButton run={run} />
          </Group>
        )}
        {mayOnlyDecline && (
          <Group>
            <Button variant="default" disabled={answer.isPending} onClick={() => setDeclining(true)}>
              Decline
            </Button>
          </Group>
        )}
        {!hasVoted && !whyNot && (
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
            <Refusal error={inFormsWords(answer.error, task.form)} />
            <AnswerButtons
              task={task}
              isBusy={answer.isPending || lacksFile}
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
