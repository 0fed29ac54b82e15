import { Button, Group } from '@mantine/core';
import { Sparkles } from 'lucide-react';
import { type ReactNode, type RefObject, useRef } from 'react';
import { useShortcuts } from '../../parts/shortcuts.ts';
import type { Run } from '../../server/api.ts';

export type Task = NonNullable<Run['task']>;

const GO_ON: Record<Exclude<Task['kind'], 'choice'>, string> = {
  confirm: 'Confirm',
  record: 'Use this record',
  form: 'Done',
  escalation: 'Take over',
  approval: 'Approve',
  reconnect: 'Try again',
  'go-ahead': 'Go on',
};

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

interface Props {
  task: Task;
  isBusy: boolean;
  onChoose(answer: string): void;
  onDecline(): void;
}

/** A digit only moves the focus, so one stray key decides nothing. */
export function useDigitKeys(): RefObject<HTMLDivElement | null> {
  const group = useRef<HTMLDivElement>(null);
  const focus = (digit: number) => () => group.current?.querySelectorAll('button')[digit - 1]?.focus();
  useShortcuts(Object.fromEntries(DIGITS.map((digit) => [digit, focus(digit)])));

  return group;
}

export function AnswerButtons({ task, isBusy, onChoose, onDecline }: Props): ReactNode {
  const group = useDigitKeys();

  return (
    <Group gap="xs" ref={group}>
      {task.kind === 'choice' ? (
        task.options?.map((option) => (
          <Button
            key={option}
            variant="light"
            disabled={isBusy}
            leftSection={
              !task.approval?.votes.length && option === task.suggested?.answer && <Sparkles size={14} />
            }
            onClick={() => onChoose(option)}
          >
            {option}
          </Button>
        ))
      ) : (
        <Button type="submit" disabled={isBusy}>
          {task.approval ? 'Approve' : GO_ON[task.kind]}
        </Button>
      )}
      {task.kind === 'choice' ? (
        <Button variant="subtle" color="gray" c="dimmed" ml="auto" disabled={isBusy} onClick={onDecline}>
          Decline to answer
        </Button>
      ) : (
        <Button variant="default" disabled={isBusy} onClick={onDecline}>
          Decline
        </Button>
      )}
    </Group>
  );
}
