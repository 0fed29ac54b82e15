import { Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useBlocker } from '@tanstack/react-router';
import { type ReactNode, useCallback, useRef } from 'react';
import { Dialog } from '../parts/Dialog.tsx';
import { hasSessionRunOut, isSignedOutOnPurpose } from '../server/sign-out.ts';
import { applyWhatIsTyped, type Session } from './session.ts';

/** Asks before unsaved work is left, and has the tab keep it through a reload or a sign-in. */
export function LeaveGuard({ session }: { session: Session }): ReactNode {
  const latest = useRef(session);
  latest.current = session;

  const hasUnsavedWork = useCallback(() => {
    applyWhatIsTyped();

    return latest.current.isUnsaved;
  }, []);
  const shouldAskFirst = useCallback(
    () => hasUnsavedWork() && !(hasSessionRunOut() && latest.current.keep()),
    [hasUnsavedWork],
  );
  const blocker = useBlocker({
    shouldBlockFn: hasUnsavedWork,
    enableBeforeUnload: shouldAskFirst,
    withResolver: true,
  });

  useWindowEvent('pagehide', () => !isSignedOutOnPurpose() && hasUnsavedWork() && latest.current.keep());
  if (blocker.status !== 'blocked') return null;

  return (
    <Dialog
      title="Leave without saving?"
      onClose={blocker.reset}
      submit={{ label: 'Leave', isDangerous: true, onSubmit: blocker.proceed }}
    >
      <Text size="sm">Your changes since the last save will be lost.</Text>
    </Dialog>
  );
}
