import { useHotkeys } from '@mantine/hooks';

const TYPED_INTO = 'textarea, select, input:not([type="checkbox"], [type="radio"])';

/** Keys that act on the page. They rest while someone types, and while a dialog or a menu is open. */
export function useShortcuts(shortcuts: Record<string, () => void>): void {
  useHotkeys(
    Object.entries(shortcuts).map(([key, act]) => [
      key,
      (event) => {
        if (event.target instanceof Element && event.target.matches(TYPED_INTO)) return;
        if (document.querySelector('[role="dialog"], [role="menu"]')) return;

        event.preventDefault();
        act();
      },
      { preventDefault: false },
    ]),
    [],
  );
}
