import { Button, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Refusal } from '../../parts/Notice.tsx';
import { Page } from '../../parts/Page.tsx';
import { api } from '../../server/api.ts';
import { humanize } from '../../wording/names.ts';

export function ConnectorScreen(): ReactNode {
  const { name } = useParams({ strict: false });
  const begin = useMutation({
    mutationFn: () => api.beginConnectorSignIn({ name }),
    onSuccess: ({ authorizationUrl }) => location.assign(authorizationUrl),
  });

  return (
    <Page isNarrow title={`Sign in to ${humanize(name)}`}>
      <Text>
        Workflows use this service in your name. Sign in there, and your runs that are waiting for it go on by
        themselves.
      </Text>
      <Refusal error={begin.error} />
      <Button w="fit-content" loading={begin.isPending} onClick={() => begin.mutate()}>
        Continue to {humanize(name)}
      </Button>
    </Page>
  );
}
