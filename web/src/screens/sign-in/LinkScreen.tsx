import { Button, NativeSelect } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link, useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Output } from '../../../../src/doors/client/index.ts';
import { hasCode } from '../../../../src/errors.ts';
import { Loading } from '../../parts/Loaded.tsx';
import { Refusal } from '../../parts/Notice.tsx';
import { api, BASE_URL } from '../../server/api.ts';
import { inPlainWords } from '../../wording/errors.ts';
import { Doorstep } from './Doorstep.tsx';
import { EmailField } from './EmailField.tsx';
import { NewPassword } from './NewPassword.tsx';
import { useSigningIn } from './second-step.tsx';

type ReadLink = Output<'readLink'>;

const WORDS: Record<ReadLink['purpose'], { title: string; button: string }> = {
  'first-admin': { title: 'Create the first admin', button: 'Create account' },
  invitation: { title: 'Welcome to Countersign', button: 'Set password and sign in' },
  reset: { title: 'Choose a new password', button: 'Set password and sign in' },
  recovery: { title: 'Recover your account', button: 'Set password and sign in' },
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
  const { start, error, isBusy, secondStep } = useSigningIn(BASE_URL);
  if (secondStep) return secondStep;

  return (
    <Doorstep
      title={WORDS[purpose].title}
      description={email ? `You are signing in as ${email}.` : 'This account can invite everybody else.'}
      onSubmit={({ password, email: typed = '', role = '', team = '' }) => {
        const profile = choices && { email: typed, role, team };
        start({
          email: email ?? typed,
          send: (proof) =>
            api.redeemLink({ secret, password, profile, ...proof }).catch((refusal: unknown) => {
              if (!hasCode(refusal, 'not_found') || !proof.authenticator || !password) throw refusal;

              // A press whose reply was lost may have used the link up. Signing in shows its recovery codes.
              return api
                .signIn({ email: email ?? typed, password, ...proof })
                .catch(() => Promise.reject(refusal));
            }),
        });
      }}
    >
      {choices && (
        <>
          <EmailField />
          <NativeSelect name="role" label="Role" description="Which data you may use." data={choices.roles} />
          <NativeSelect name="team" label="Team" data={choices.teams} />
        </>
      )}
      {purpose !== 'sign-in' && <NewPassword />}
      <Refusal error={error} />
      <Button type="submit" h={36} autoFocus={purpose === 'sign-in'} loading={isBusy}>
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
      description={error ? inPlainWords(error) : 'Its end is missing. Copy the whole link.'}
    >
      <Button component={Link} to="/sign-in" variant="default">
        Go to sign-in
      </Button>
    </Doorstep>
  );
}
