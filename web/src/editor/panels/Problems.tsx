import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Finding } from '../../../../src/definition/check.ts';
import { Notice } from '../../parts/Notice.tsx';

export function Problems({ findings }: { findings: Finding[] }): ReactNode {
  const texts = new Set(
    findings.map(
      ({ severity, message, suggestion = '' }) =>
        `${severity === 'warning' ? 'Warning: ' : ''}${message} ${suggestion}`,
    ),
  );

  return (
    <Stack gap={6} className="editor-problems" role="status" aria-label="Problems">
      {[...texts].map((text) => (
        <Notice key={text} tone="warn">
          {text}
        </Notice>
      ))}
    </Stack>
  );
}
