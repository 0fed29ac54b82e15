import { Button, Stack, Text, Textarea } from '@mantine/core';
import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import type { Input } from '../../../src/doors/client/index.ts';
import { MAX_NOTE_LENGTH } from '../../../src/vocabulary.ts';
import { api } from '../server/api.ts';
import { LIVE } from '../server/cache.ts';
import { announce, useChange } from '../server/changes.ts';
import { usePages } from '../server/pages.ts';
import { useDraft } from './draft.ts';
import { LoadedList } from './Loaded.tsx';
import { Refusal } from './Notice.tsx';
import { Section } from './Page.tsx';
import { Time } from './Time.tsx';

type Topic = Omit<Input<'addNote'>, 'text'>;

function NoteForm({ topic }: { topic: Topic }): ReactNode {
  const [text, setText] = useDraft(`note ${JSON.stringify(topic)}`, '');
  const box = useRef<HTMLTextAreaElement>(null);
  const add = useChange(() => api.addNote({ ...topic, text }), {
    onSuccess({ told }) {
      setText('');
      // The button goes with the text.
      box.current?.focus();
      if (told.length > 0) announce(`An email goes to ${told.map(({ email }) => email).join(', ')}.`);
    },
  });

  const isEmpty = text.trim() === '';
  // Anywhere else on a task's page, these keys confirm the task.
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;

    event.stopPropagation();
    if (!isEmpty) add.mutate();
  };

  return (
    <Stack gap="xs" onKeyDown={onKeyDown}>
      <Textarea
        ref={box}
        aria-label="New note"
        placeholder="Leave a note. @ and an email address tells a colleague."
        autosize
        maxLength={MAX_NOTE_LENGTH}
        readOnly={add.isPending}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Refusal error={add.error} />
      {!isEmpty && (
        <Button variant="default" w="fit-content" loading={add.isPending} onClick={() => add.mutate()}>
          Add note
        </Button>
      )}
    </Stack>
  );
}

interface Props {
  topic: Topic;
  title?: string;
  /** Leaves out the form, and the whole section while there is no note. */
  isReadOnly?: boolean;
}

export function Notes({ topic, title = 'Notes', isReadOnly }: Props): ReactNode {
  const notes = usePages([LIVE, 'notes', topic], (cursor) => api.listNotes({ ...topic, cursor, limit: 20 }));
  if (isReadOnly && !notes.data?.length) return null;

  return (
    <Section title={title}>
      {!isReadOnly && <NoteForm key={JSON.stringify(topic)} topic={topic} />}
      <LoadedList query={notes} empty={null}>
        {(items) =>
          items.map(({ id, text, by, client, createdAt }) => (
            <div key={id} className="card">
              <Text size="xs" c="dimmed" className="exact">
                {by?.email}
                {client && ` through ${client}`} · <Time at={createdAt} />
              </Text>
              <Text size="sm" className="exact">
                {text}
              </Text>
            </div>
          ))
        }
      </LoadedList>
    </Section>
  );
}
