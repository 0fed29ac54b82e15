import { Anchor, List, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { DIFFERENCES } from '../../../../src/definition/differences.ts';
import type { Workflow } from '../../../../src/definition/workflow.ts';
import { Loaded } from '../../parts/Loaded.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { api } from '../../server/api.ts';
import { counted } from '../../wording/names.ts';

type Found = Awaited<ReturnType<typeof api.getDraftImpact>>;

const MAX_NAMED = 20;

export function useImpact(id: string, definition: Workflow, isPublished: boolean) {
  return useQuery({
    queryKey: ['impact', id, definition],
    queryFn: () => api.getDraftImpact({ id, definition }),
    enabled: isPublished,
    gcTime: 0,
  });
}

/** The gravest first. */
function byMessage(runs: Found['runs']): [message: string, runIds: number[]][] {
  const all = runs.flatMap(({ runId, differences }) => differences.map((each) => ({ ...each, runId })));
  const sorted = all.toSorted(
    (one, other) => DIFFERENCES.indexOf(one.kind) - DIFFERENCES.indexOf(other.kind),
  );

  return [...new Set(sorted.map(({ message }) => message))].map((message) => [
    message,
    all.flatMap((each) => (each.message === message ? each.runId : [])),
  ]);
}

/** They open beside the editor, which may have unsaved work. */
function RunLinks({ ids }: { ids: number[] }): ReactNode {
  return (
    <>
      {ids.slice(0, MAX_NAMED).map((id) => (
        <Anchor
          key={id}
          size="sm"
          mr={6}
          underline="always"
          renderRoot={(props) => (
            <Link to="/runs/$id" params={{ id: String(id) }} target="_blank" {...props} />
          )}
        >
          #{id}
        </Anchor>
      ))}
      {ids.length > MAX_NAMED && `and ${ids.length - MAX_NAMED} more`}
    </>
  );
}

function Findings({ weakened, parked, comparedRuns, runs }: Found): ReactNode {
  return (
    <Stack component="section" aria-label="Impact" gap="xs">
      {weakened.map(({ message }) => (
        <Notice key={message} tone="warn">
          Weaker approval: {message}
        </Notice>
      ))}
      {comparedRuns > 0 && (
        <Text size="sm" fw={550}>
          Compared with {counted(comparedRuns, 'recent run')}
          {runs.length === 0 ? ', which would have gone the same way.' : ':'}
        </Text>
      )}
      {runs.length > 0 && (
        <List size="sm" spacing={4}>
          {byMessage(runs).map(([message, ids]) => (
            <List.Item key={message}>
              {message} <RunLinks ids={ids} />
            </List.Item>
          ))}
        </List>
      )}
      {parked.length > 0 && (
        <Text size="sm">
          Parked runs keep their version until they are moved under Runs:{' '}
          {parked.map(({ title, count }) => `${count} at “${title}”`).join(', ')}.
        </Text>
      )}
    </Stack>
  );
}

/** What publishing would change. */
export function Impact({ query }: { query: ReturnType<typeof useImpact> }): ReactNode {
  return <Loaded query={query}>{(found) => <Findings {...found} />}</Loaded>;
}
