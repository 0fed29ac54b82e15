import { type ReactNode, useEffect, useState } from 'react';

/** Longer than a slow double click. */
const PAUSE_MS = 800;

/** When `subject` changes, the controls rest for a moment, so that a click meant for the last one does nothing. */
export function Steady({ subject, children }: { subject: string; children: ReactNode }): ReactNode {
  const [settled, setSettled] = useState(subject);

  useEffect(() => {
    const timer = setTimeout(() => setSettled(subject), PAUSE_MS);

    return () => clearTimeout(timer);
  }, [subject]);

  return (
    <fieldset className="steady" disabled={settled !== subject} role="none">
      {children}
    </fieldset>
  );
}
