import { Button, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useFilters } from '../../parts/filters.tsx';
import { Refusal } from '../../parts/Notice.tsx';
import { api, BASE_URL } from '../../server/api.ts';
import { Doorstep } from './Doorstep.tsx';

/** `next` may be given with or without the base path. Anything that leaves this origin leads to the inbox. */
function destinationOf(next: string | undefined): URL {
  const asked = next?.startsWith('/') ? URL.parse(next, BASE_URL) : null;
  if (asked?.origin !== BASE_URL.origin) return BASE_URL;

  if (!asked.pathname.startsWith(BASE_URL.pathname))
    asked.pathname = BASE_URL.pathname + asked.pathname.slice(1);

  return asked;
}

export function SignInScreen(): ReactNode {
  const [{ next }] = useFilters();
  const signIn = useMutation({
    mutationFn: (input: { email: string; password: string }) => api.signIn(input),
    onSuccess: () => location.replace(destinationOf(next)),
  });

  return (
    <Doorstep
      title="Sign in"
      onSubmit={({ email = '', password = '' }) => signIn.mutate({ email, password })}
    >
      <TextInput
        name="email"
        label="Email"
        inputMode="email"
        autoComplete="username"
        autoCapitalize="none"
        required
        withAsterisk={false}
        autoFocus
      />
      <TextInput
        name="password"
        label="Password"
        type="password"
        autoComplete="current-password"
        required
        withAsterisk={false}
      />
      <Refusal error={signIn.error} />
      <Button type="submit" h={36} loading={signIn.isPending || signIn.isSuccess}>
        Sign in
      </Button>
      <Text size="xs" c="dimmed">
        Forgot your password? Ask an admin for a reset link.
      </Text>
    </Doorstep>
  );
}
