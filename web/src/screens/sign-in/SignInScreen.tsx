import { Anchor, Button, Divider, Text } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useFilters } from '../../parts/filters.tsx';
import { Loaded } from '../../parts/Loaded.tsx';
import { Refusal } from '../../parts/Notice.tsx';
import { api } from '../../server/api.ts';
import { type SignInMethods, useSignInMethods } from '../../server/sign-in-methods.ts';
import { CurrentPassword } from './CurrentPassword.tsx';
import { Doorstep } from './Doorstep.tsx';
import { destinationOf } from './destination.ts';
import { EmailField } from './EmailField.tsx';
import { SingleSignOn } from './SingleSignOn.tsx';
import { useSigningIn } from './second-step.tsx';

function LostPassword({ resetByEmail }: SignInMethods): ReactNode {
  return resetByEmail ? (
    <Anchor component={Link} to="/sign-in/reset" size="xs" ta="center">
      Forgot your password?
    </Anchor>
  ) : (
    <Text size="xs" c="dimmed">
      Forgot your password? Ask an admin for a reset link.
    </Text>
  );
}

function SignIn({ methods }: { methods: SignInMethods }): ReactNode {
  const { passwords, singleSignOn } = methods;
  const [{ next }] = useFilters();
  const { start, error, isBusy, secondStep } = useSigningIn(destinationOf(next));
  if (secondStep) return secondStep;

  return (
    <Doorstep
      title="Sign in"
      onSubmit={({ email = '', current: password = '' }) =>
        start({ email, send: (proof) => api.signIn({ email, password, ...proof }) })
      }
    >
      {singleSignOn && <SingleSignOn next={next} />}
      {singleSignOn && passwords && <Divider label="or" />}
      {passwords && (
        <>
          <EmailField autoFocus={!singleSignOn} />
          <CurrentPassword label="Password" />
          <Refusal error={error} />
          <Button type="submit" h={36} variant={singleSignOn ? 'default' : undefined} loading={isBusy}>
            Sign in
          </Button>
          <LostPassword {...methods} />
        </>
      )}
    </Doorstep>
  );
}

export function SignInScreen(): ReactNode {
  return (
    <Loaded isPage query={useSignInMethods()}>
      {(methods) => <SignIn methods={methods} />}
    </Loaded>
  );
}
