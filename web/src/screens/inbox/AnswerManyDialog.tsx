import { NativeSelect, Stack, Text, Textarea } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../../parts/Dialog.tsx';
import { Loaded } from '../../parts/Loaded.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Owner } from '../../parts/owner.ts';
import { Fields, hasValues } from '../../parts/Values.tsx';
import { useChange } from '../../server/changes.ts';
import { useMe } from '../../server/me.ts';
import { inPlainWords } from '../../wording/errors.ts';
import { counted } from '../../wording/names.ts';
import { Question } from '../task/Question.tsx';
import { afterDecline } from '../task/TaskForm.tsx';
import { RequestContent } from './ApprovalDetail.tsx';
import { subjectOf, titleOf } from './InboxRow.tsx';
import { type Item, keyOf } from './items.ts';
import { look, type Seen, send, sharedAnswers, valuesOf } from './many.ts';
import type { Outcome } from './outcomes.ts';

function Content({ seen, isDeclining }: { seen: Seen; isDeclining: boolean }): ReactNode {
  if (seen.whyNot)
    return (
      <Notice>
        "{titleOf(seen.item)}" is left out. {seen.whyNot}
      </Notice>
    );
  if ('approval' in seen)
    return (
      <>
        <Text fw={600}>{titleOf(seen.item)}</Text>
        <RequestContent approval={seen.approval} />
      </>
    );

  const { run, task } = seen;

  return (
    task && (
      <>
        <Owner value={{ kind: 'runs', id: run.id, rowLabels: run.rowLabels }}>
          <Question run={run} task={task} values={valuesOf(task)} />
        </Owner>
        {!task.change && hasValues(valuesOf(task)) && <Fields values={valuesOf(task)} />}
        {isDeclining && <Notice tone="warn">{afterDecline(run)}</Notice>}
      </>
    )
  );
}

interface Result {
  item: Item;
  outcome: Outcome;
}

function Results({ results }: { results: Result[] }): ReactNode {
  return results.map(({ item, outcome: [tone, text] }) => (
    <Notice key={keyOf(item)} tone={tone}>
      <b>{subjectOf(item)}: </b>
      {text}
    </Notice>
  ));
}

export function AnswerManyDialog({ items, onClose }: { items: Item[]; onClose(): void }): ReactNode {
  const [choice, setChoice] = useState('');
  const [comment, setComment] = useState('');
  const [results, setResults] = useState<Result[]>([]);
  const me = useMe();
  const query = useQuery({
    queryKey: ['many', items.map(keyOf)],
    queryFn: () => Promise.all(items.map((item) => look(item, me))),
    staleTime: 'static',
    gcTime: 0,
  });
  const open = query.data?.filter(({ whyNot }) => !whyNot) ?? [];
  const answers = sharedAnswers(open);
  // The choice past the last answer is to decline.
  const isDeclining = choice === String(answers.length);
  const title = `Answer ${counted(items.length, 'task')}`;

  // One after the other, since two of them may rest on the same row.
  const answering = useChange(async () => {
    for (const seen of open) {
      const outcome = await send(seen, answers[Number(choice)], comment.trim() || undefined).catch(
        (error: Error): Outcome => ['bad', inPlainWords(error)],
      );
      setResults((earlier) => [...earlier, { item: seen.item, outcome }]);
    }
  });

  if (!answering.isIdle) {
    const troubles = results.filter(({ outcome: [tone] }) => tone === 'bad' || tone === 'warn').length;

    return (
      <Dialog isWide title={title} onClose={onClose} progress={answering}>
        <Text role="status" fw={550}>
          {results.length < open.length
            ? `Sending ${results.length + 1} of ${open.length}…`
            : `${open.length - troubles} of ${open.length} went through.`}
        </Text>
        <Results results={results} />
      </Dialog>
    );
  }

  return (
    <Dialog
      isWide
      title={title}
      onClose={onClose}
      submit={{
        label: isDeclining
          ? `Decline ${counted(open.length, 'task')}`
          : `Send ${counted(open.length, 'answer')}`,
        isDangerous: isDeclining,
        isDisabled: open.length === 0,
        onSubmit: answering.mutate,
      }}
    >
      <Loaded query={query}>
        {(all) =>
          all.map((seen) => (
            <Stack key={keyOf(seen.item)} className="card" gap="xs">
              <Text size="sm" c="dimmed">
                {subjectOf(seen.item)}
              </Text>
              <Content seen={seen} isDeclining={isDeclining} />
            </Stack>
          ))
        }
      </Loaded>
      <NativeSelect
        label="Answer for all"
        description={
          open.length > 0 &&
          answers.length === 0 &&
          'These tasks have no answer in common. Tick tasks of one kind to answer them together.'
        }
        required
        value={choice}
        data={[
          { value: '', label: 'Choose…' },
          ...[...answers, 'Decline'].map((label, index) => ({ value: String(index), label })),
        ]}
        onChange={({ target }) => setChoice(target.value)}
      />
      {isDeclining && (
        <Notice tone="warn">
          Declining cannot be taken back. Each task above says what becomes of its run, and a request is
          rejected.
        </Notice>
      )}
      <Textarea
        label="Comment"
        placeholder="Optional"
        autosize
        maxLength={2000}
        value={comment}
        onChange={({ target }) => setComment(target.value)}
      />
    </Dialog>
  );
}
