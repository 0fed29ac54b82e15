import { Anchor, Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Input } from '../../../../src/doors/client/index.ts';
import { hasCode } from '../../../../src/errors.ts';
import { Refusal } from '../../parts/Notice.tsx';
import { AuthenticatorFields, authenticatorIn, CodeField, RecoveryCodes } from './code-fields.tsx';
import { Doorstep } from './Doorstep.tsx';

type Proof = Pick<Input<'signIn'>, 'code' | 'authenticator'>;

interface Attempt {
  email: string;
  /** Called again with the proof, if the server asks for one. */
  send(proof: Proof): Promise<{ recoveryCodes?: string[] }>;
}

interface SigningIn {
  start(attempt: Attempt): void;
  error: Error | null;
  isBusy: boolean;
  /** Shown in place of the first form. */
  secondStep: ReactNode;
}

function stepAskedBy(error: Error | null): 'code' | 'authenticator' | undefined {
  if (hasCode(error, 'code_required')) return 'code';

  return hasCode(error, 'authenticator_required') ? 'authenticator' : undefined;
}

/** Takes a password or a link through the second factor, if there is one, and on to the destination. */
export function useSigningIn(destination: URL): SigningIn {
  const [asked, setAsked] = useState<{ step: 'code' | 'authenticator'; attempt: Attempt }>();
  const signIn = useMutation({
    mutationFn: ({ attempt, proof }: { attempt: Attempt; proof: Proof }) => attempt.send(proof),
    onSuccess({ recoveryCodes }) {
      if (!recoveryCodes) location.replace(destination);
    },
    onError(error, { attempt }) {
      const step = stepAskedBy(error);
      if (step) setAsked({ step, attempt });
    },
  });
  const error = stepAskedBy(signIn.error) ? null : signIn.error;
  const isBusy = signIn.isPending || signIn.isSuccess;

  function startOver(): void {
    setAsked(undefined);
    signIn.reset();
  }

  function secondStep(): ReactNode {
    if (signIn.data?.recoveryCodes) {
      return (
        <Doorstep key="recovery" title="Your recovery codes" onSubmit={() => location.replace(destination)}>
          <RecoveryCodes codes={signIn.data.recoveryCodes} />
          <Button type="submit" h={36}>
            I have kept them
          </Button>
        </Doorstep>
      );
    }
    if (!asked) return undefined;

    const { step, attempt } = asked;

    return (
      <Doorstep
        key={step}
        title={step === 'code' ? 'Enter your code' : 'Set up a second factor'}
        description={`You are signing in as ${attempt.email}.`}
        onSubmit={(fields) =>
          signIn.mutate({
            attempt,
            proof: step === 'code' ? { code: fields.code } : { authenticator: authenticatorIn(fields) },
          })
        }
      >
        {step === 'code' ? <CodeField autoFocus /> : <AuthenticatorFields email={attempt.email} />}
        <Refusal error={error} />
        <Button type="submit" h={36} loading={isBusy}>
          Continue
        </Button>
        <Anchor component="button" type="button" size="xs" onClick={startOver}>
          Start over
        </Anchor>
      </Doorstep>
    );
  }

  return {
    start: (attempt) => signIn.mutate({ attempt, proof: {} }),
    error,
    isBusy,
    secondStep: secondStep(),
  };
}
