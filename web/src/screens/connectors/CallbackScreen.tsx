import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link, useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useFilters } from '../../parts/filters.tsx';
import { Loading } from '../../parts/Loaded.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Page } from '../../parts/Page.tsx';
import { api } from '../../server/api.ts';
import { inPlainWords } from '../../wording/errors.ts';
import { counted, humanize } from '../../wording/names.ts';

export function CallbackScreen(): ReactNode {
  const { name } = useParams({ strict: false });
  const [{ code = '', state = '', iss }] = useFilters();
  // A code works once, so this is never asked again.
  const { data, error, isLoading } = useQuery({
    queryKey: ['connector-code', name, code],
    queryFn: () => api.finishConnectorSignIn({ name, code, state, iss }),
    enabled: code !== '',
    staleTime: 'static',
    retry: false,
  });

  return (
    <Page isNarrow title={`Sign in to ${humanize(name)}`}>
      {isLoading && <Loading />}
      {data && (
        <>
          <Notice tone="good">
            You are signed in. {data.resumedRuns > 0 && `${counted(data.resumedRuns, 'run')} went on.`}
          </Notice>
          <Text>
            <Link to="/inbox" className="link">
              Back to the inbox
            </Link>
          </Text>
        </>
      )}
      {!isLoading && !data && (
        <>
          <Notice tone="bad">{error ? inPlainWords(error) : 'The sign-in was cancelled or refused.'}</Notice>
          <Text>
            <Link to="/connectors/$name" params={{ name }} className="link">
              Try again
            </Link>
          </Text>
        </>
      )}
    </Page>
  );
}
