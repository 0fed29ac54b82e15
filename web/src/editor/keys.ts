import { useShortcuts } from '../parts/shortcuts.ts';
import { type Exit, firstExitOf } from './model/edits.ts';
import type { Session } from './session.ts';

interface Target {
  session: Session;
  exit: Exit | undefined;
  choose(exit: Exit | undefined): void;
  remove(): void;
}

function focus(selector: string): void {
  document.querySelector<HTMLElement>(selector)?.focus();
}

export function useEditorKeys({ session, exit, choose, remove }: Target): void {
  const { steps } = session.workflow;

  function move(by: number): void {
    const step = steps[steps.findIndex(({ id }) => id === exit?.from) + by];
    if (step) choose(firstExitOf(step));
  }

  function removeUnlessInPanel(): void {
    if (!document.activeElement?.closest('[role="tabpanel"]')) remove();
  }

  useShortcuts({
    J: () => move(1),
    K: () => move(-1),
    N: () => focus('.editor-kinds button'),
    E: () => focus('.editor-panel input'),
    Delete: removeUnlessInPanel,
    Backspace: removeUnlessInPanel,
    'mod+Z': session.undo,
    'mod+shift+Z': session.redo,
    'mod+Y': session.redo,
  });
}
