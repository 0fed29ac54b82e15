import { NativeSelect, Stack, Text, Textarea } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../../parts/Dialog.tsx';
import { Loaded } from '../../parts/Loaded.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Owner } from '../../parts/owner.ts';
import { Fields, hasValues } from '../../parts/Values.tsx';
import { useChange } from '../../server/changes.ts';
import { counted } from '../../wording/names.ts';
import { Question } from '../task/Question.tsx';
import { RequestContent } from './ApprovalDetail.tsx';
import { subjectOf, titleOf } from './InboxRow.tsx';
import { type Item, keyOf } from './items.ts';
import { look, type Seen, send, sharedAnswers, valuesOf } from './many.ts';

function Content({ seen }: { seen: Seen }): ReactNode {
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
        <Owner value={{ kind: 'runs', id: run.id }}>
          <Question run={run} task={task} values={valuesOf(task)} />
        </Owner>
        {!task.change && hasValues(valuesOf(task)) && <Fields values={valuesOf(task)} />}
      </>
    )
  );
}

/** One after the other, since two of them may rest on the same row. Returns what was refused. */
async function sendAll(
  all: Seen[],
  answer: string | undefined,
  comment: string,
): Promise<{ item: Item; why: string }[]> {
  const refused: { item: Item; why: string }[] = [];

  for (const seen of all) {
    await send(seen, answer, comment.trim() || undefined).catch(({ message }: Error) =>
      refused.push({ item: seen.item, why: message }),
    );
  }

  return refused;
}

export function AnswerManyDialog({ items, onClose }: { items: Item[]; onClose(): void }): ReactNode {
  const [choice, setChoice] = useState('');
  const [comment, setComment] = useState('');
  const query = useQuery({
    queryKey: ['many', items.map(keyOf)],
    queryFn: () => Promise.all(items.map(look)),
    staleTime: 'static',
    gcTime: 0,
  });
  const open = query.data?.filter(({ whyNot }) => !whyNot) ?? [];
  const answers = sharedAnswers(open);
  // The choice past the last answer is to decline.
  const answering = useChange(() => sendAll(open, answers[Number(choice)], comment));
  const title = `Answer ${counted(items.length, 'task')}`;

  if (answering.data) {
    return (
      <Dialog isWide title={title} onClose={onClose}>
        <Notice tone="good">{counted(open.length - answering.data.length, 'task')} answered.</Notice>
        {answering.data.map(({ item, why }) => (
          <Notice key={keyOf(item)} tone="bad">
            {subjectOf(item)}: {why}
          </Notice>
        ))}
      </Dialog>
    );
  }

  return (
    <Dialog
      isWide
      title={title}
      onClose={onClose}
      progress={answering}
      submit={{
        label: `Send ${counted(open.length, 'answer')}`,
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
              <Content seen={seen} />
            </Stack>
          ))
        }
      </Loaded>
      <NativeSelect
        label="Answer for all"
        required
        value={choice}
        data={[
          { value: '', label: 'Choose…' },
          ...[...answers, 'Decline'].map((label, index) => ({ value: String(index), label })),
        ]}
        onChange={({ target }) => setChoice(target.value)}
      />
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
