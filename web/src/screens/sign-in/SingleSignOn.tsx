import { Anchor, Button } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Loading } from '../../parts/Loaded.tsx';
import { Refusal } from '../../parts/Notice.tsx';
import { api } from '../../server/api.ts';
import { Doorstep } from './Doorstep.tsx';
import { destinationOf, keepNext, keptNext } from './destination.ts';

export function SingleSignOn({ next }: { next: string | undefined }): ReactNode {
  const begin = useMutation({
    mutationFn: (anotherAccount: boolean) => api.beginSingleSignOn({ anotherAccount }),
    onSuccess({ url }) {
      keepNext(next);
      location.assign(url);
    },
  });

  return (
    <>
      <Button h={36} loading={begin.isPending} onClick={() => begin.mutate(false)}>
        Continue with single sign-on
      </Button>
      <Anchor component="button" type="button" size="xs" onClick={() => begin.mutate(true)}>
        Use another company account
      </Anchor>
      <Refusal error={begin.error} />
    </>
  );
}

async function finish(): Promise<true> {
  await api.finishSingleSignOn({ query: location.search });
  location.replace(destinationOf(keptNext()));

  return true;
}

/** Where the identity provider sends the browser back to. */
export function ProviderAnswerScreen(): ReactNode {
  // An answer works once, so this is never asked again.
  const { error } = useQuery({
    queryKey: ['provider-answer'],
    queryFn: finish,
    staleTime: 'static',
    gcTime: 0,
    retry: false,
  });
  if (!error) return <Loading />;

  return (
    <Doorstep title="You are not signed in">
      <Refusal error={error} />
      <Button
        variant="default"
        renderRoot={(props) => <Link to="/sign-in" search={{ next: keptNext() }} {...props} />}
      >
        Back to sign-in
      </Button>
    </Doorstep>
  );
}
