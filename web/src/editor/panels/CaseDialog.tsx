import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { stringify } from 'yaml';
import type { Workflow } from '../../../../src/definition/workflow.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import { Loaded } from '../../parts/Loaded.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Snippet } from '../../parts/Snippet.tsx';
import { api } from '../../server/api.ts';
import { useChange } from '../../server/changes.ts';

interface Props {
  id: string;
  name: string;
  workflow: Workflow;
  onClose(): void;
}

/** A saved case beside what the open draft does with it. */
export function CaseDialog({ id, name, workflow: definition, onClose }: Props): ReactNode {
  const compared = useQuery({
    queryKey: ['test-case', id, name, definition],
    queryFn: () => api.compareTestCase({ id, name, definition }),
    gcTime: 0,
  });
  const record = useChange(() => api.recordTestCaseAgain({ id, name, definition }));

  return (
    <Dialog
      title={name}
      isWide
      onClose={onClose}
      progress={record}
      submit={compared.data?.failure ? { label: 'Record again', onSubmit: record.mutate } : undefined}
    >
      <Loaded query={compared}>
        {({ testCase, failure }) => (
          <>
            {failure ? (
              <Notice tone="warn">
                <span className="exact">This draft fails the case. {failure}</span>
              </Notice>
            ) : (
              <Notice tone="good">This draft passes the case.</Notice>
            )}
            {failure && (
              <Text size="sm">
                If that is meant, record the case again: it then expects what this draft does.
              </Text>
            )}
            {testCase ? (
              <details className="in-cell" open={!failure}>
                <summary>What the case holds</summary>
                <Snippet
                  label="test file"
                  text={stringify({ name, workflow: definition.name, ...testCase })}
                />
              </details>
            ) : (
              <Text size="sm">It holds values that your role may not read.</Text>
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
