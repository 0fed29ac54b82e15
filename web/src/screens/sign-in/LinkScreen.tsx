import { Button, NativeSelect, TextInput } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Link, useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Input, Output } from '../../../../src/client/index.ts';
import { Loading } from '../../parts/Loaded.tsx';
import { Refusal } from '../../parts/Notice.tsx';
import { api, BASE_URL } from '../../server/api.ts';
import { Doorstep } from './Doorstep.tsx';
import { NewPassword } from './NewPassword.tsx';

type ReadLink = Output<'readLink'>;

const WORDS: Record<ReadLink['purpose'], { title: string; button: string }> = {
  'first-admin': { title: 'Create the first admin', button: 'Create account' },
  invitation: { title: 'Welcome to Countersign', button: 'Set password and sign in' },
  reset: { title: 'Choose a new password', button: 'Set password and sign in' },
  'sign-in': { title: 'Sign in', button: 'Continue' },
};

/** It takes a press of the button, so a link scanner that runs the page's script uses nothing up. */
function Redeem({
  secret,
  link: { purpose, email, choices },
}: {
  secret: string;
  link: ReadLink;
}): ReactNode {
  const redeem = useMutation({
    mutationFn: (input: Input<'redeemLink'>) => api.redeemLink(input),
    onSuccess: () => location.replace(BASE_URL),
  });

  return (
    <Doorstep
      title={WORDS[purpose].title}
      description={email ? `You are signing in as ${email}.` : 'This account can invite everybody else.'}
      onSubmit={({ password, email = '', role = '', team = '' }) =>
        redeem.mutate({ secret, password, profile: choices && { email, role, team } })
      }
    >
      {choices && (
        <>
          <TextInput
            name="email"
            label="Email"
            inputMode="email"
            autoComplete="username"
            required
            withAsterisk={false}
          />
          <NativeSelect name="role" label="Role" description="Which data you may use." data={choices.roles} />
          <NativeSelect name="team" label="Team" data={choices.teams} />
        </>
      )}
      {purpose !== 'sign-in' && <NewPassword />}
      <Refusal error={redeem.error} />
      <Button
        type="submit"
        h={36}
        autoFocus={purpose === 'sign-in'}
        loading={redeem.isPending || redeem.isSuccess}
      >
        {WORDS[purpose].button}
      </Button>
    </Doorstep>
  );
}

export function LinkScreen(): ReactNode {
  const { hash: secret } = useLocation();
  const { data: link, error } = useQuery({
    queryKey: ['link', secret],
    queryFn: () => api.readLink({ secret }),
    enabled: secret !== '',
  });
  if (link) return <Redeem secret={secret} link={link} />;
  if (secret !== '' && !error) return <Loading />;

  return (
    <Doorstep
      title="This link does not work"
      description={error?.message ?? 'Its end is missing. Copy the whole link.'}
    >
      <Button component={Link} to="/sign-in" variant="default">
        Sign in with a password
      </Button>
    </Doorstep>
  );
}
