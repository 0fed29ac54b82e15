import { Group, Kbd, Stack, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useRef } from 'react';
import { Dialog } from '../parts/Dialog.tsx';
import { useShortcuts } from '../parts/shortcuts.ts';
import { SECTIONS } from './sections.ts';

const SEQUENCE_MS = 1500;

const SHORTCUTS: [meaning: string, ...keys: string[]][] = [
  ['Next or previous task', 'J', 'K'],
  ['Take or release the task', 'T'],
  ['Write a comment', 'C'],
  ['Go to an answer, then press Enter', '1 to 9'],
  ['Confirm', 'Ctrl or ⌘', 'Enter'],
  ['Leave a field', 'Esc'],
  ['Search records', '/'],
  ['Editor: next or previous step', 'J', 'K'],
  ['Editor: add a step, or change its settings', 'N', 'E'],
  ...SECTIONS.map(({ name, key }): [string, ...string[]] => [`Go to ${name}`, 'G', key]),
];

export function useNavigationKeys(onHelp: () => void): void {
  const navigate = useNavigate();
  const pressedAt = useRef(0);

  function goTo(to: string): void {
    if (Date.now() - pressedAt.current < SEQUENCE_MS) navigate({ to });
    pressedAt.current = 0;
  }

  useShortcuts({
    ...Object.fromEntries(SECTIONS.map(({ key, to }) => [key, () => goTo(to)])),
    G: () => {
      pressedAt.current = Date.now();
    },
  });

  // These two go by the character, since layouts differ in which keys make it.
  useWindowEvent('keydown', (event) => {
    const target = event.target as HTMLElement;
    if (target.closest('[role="dialog"]')) return;

    if (target.matches('input, textarea, select')) {
      if (event.key === 'Escape') target.blur();
    } else if (event.key === '?') {
      onHelp();
    } else if (event.key === '/') {
      event.preventDefault();
      document.querySelector<HTMLElement>('input[type="search"]')?.focus();
    }
  });
}

export function ShortcutHelp({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <Stack gap={8}>
        {SHORTCUTS.map(([meaning, ...keys]) => (
          <Group key={meaning} gap={4}>
            <Text size="sm" flex={1}>
              {meaning}
            </Text>
            {keys.map((key) => (
              <Kbd key={key}>{key}</Kbd>
            ))}
          </Group>
        ))}
      </Stack>
    </Dialog>
  );
}
