import { Anchor, Button, Checkbox, Group, Stack, Text } from '@mantine/core';
import { useSessionStorage } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ConsentRequest, grantScopes, readConsentRequest } from '../../../../src/doors/client/index.ts';
import { hasCode } from '../../../../src/errors.ts';
import type { TokenScope } from '../../../../src/vocabulary.ts';
import { Loading } from '../../parts/Loaded.tsx';
import { Notice, Refusal } from '../../parts/Notice.tsx';
import { api } from '../../server/api.ts';
import { cache } from '../../server/cache.ts';
import { Doorstep } from '../sign-in/Doorstep.tsx';

const MEANINGS: Record<TokenScope, { label: string; description: string }> = {
  'mcp:read': { label: 'Read', description: 'See the records, workflows and runs that you can see.' },
  'mcp:action': {
    label: 'Start workflows and propose changes',
    description:
      'Start and stop runs, which may change records. A proposed change, and a step meant for a person, wait for one.',
  },
  'mcp:write': {
    label: 'Change records directly',
    description: 'Create, edit and delete records and run actions, outside any workflow.',
  },
  'mcp:draft': {
    label: 'Draft workflows',
    description: 'Read workflows, and write and test drafts in the editor. Only a person can publish one.',
  },
};

/** These are granted only if the person ticks them. */
const OPTIONAL: TokenScope[] = ['mcp:write', 'mcp:draft'];

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
] as const;

function duration(seconds: number): string {
  const [unit, size] = UNITS.find(([, each]) => seconds % each === 0) ?? ['minute', 60];

  return new Intl.NumberFormat('en', { style: 'unit', unit, unitDisplay: 'long' }).format(
    Math.ceil(seconds / size),
  );
}

function Granted({ scope }: { scope: TokenScope }): ReactNode {
  return (
    <Group gap="sm" wrap="nowrap" align="flex-start">
      <Check size={20} style={{ flex: 'none' }} aria-hidden />
      <Stack gap={4}>
        <Text size="sm">{MEANINGS[scope].label}</Text>
        <Text size="xs" c="dimmed">
          {MEANINGS[scope].description}
        </Text>
      </Stack>
    </Group>
  );
}

function Destination({ asked }: { asked: ConsentRequest }): ReactNode {
  return (
    <Notice tone="warn">
      Access goes to {asked.isOnThisDevice && 'an app on this device, at '}
      <strong>{asked.destination}</strong>.{' '}
      {asked.publisher ? `Its name is published by ${asked.publisher}.` : 'The assistant chose its own name.'}{' '}
      Allow it only if you started this yourself.
    </Notice>
  );
}

function ConsentForm({ asked }: { asked: ConsentRequest }): ReactNode {
  // Kept by the tab, so that a change of account or a reload does not undo the choice.
  const [ticked, setTicked] = useSessionStorage<TokenScope[]>({
    key: `countersign-ticked ${location.pathname}`,
    defaultValue: [],
    getInitialValueInEffect: false,
  });
  const chosen = asked.scopes.filter((scope) => !OPTIONAL.includes(scope) || ticked.includes(scope));
  // A form's own redirect to another origin would be stopped by the content security policy.
  const answer = useMutation({
    mutationFn: (scopes: TokenScope[]) => grantScopes(location.pathname, scopes, asked.email),
    onError: () => cache.invalidateQueries({ queryKey: ['consent'] }),
    onSuccess: ({ next }) => location.assign(next),
  });
  const signOut = useMutation({ mutationFn: () => api.signOut(), onSuccess: () => location.reload() });
  const isBusy = answer.isPending || answer.isSuccess;

  return (
    <Doorstep
      title={`Connect ${asked.assistant}?`}
      description={`It will act as ${asked.email}, within your role, for ${duration(asked.lastsSeconds)}. All it does is logged, and you can disconnect it in your account.`}
    >
      {asked.scopes.map((scope) =>
        OPTIONAL.includes(scope) ? (
          <Checkbox
            key={scope}
            {...MEANINGS[scope]}
            size="sm"
            styles={{ description: { fontSize: 'var(--mantine-font-size-xs)', lineHeight: 1.5 } }}
            checked={ticked.includes(scope)}
            onChange={({ currentTarget }) =>
              setTicked(currentTarget.checked ? [...ticked, scope] : ticked.filter((each) => each !== scope))
            }
          />
        ) : (
          <Granted key={scope} scope={scope} />
        ),
      )}
      <Destination asked={asked} />
      <Refusal error={answer.error ?? signOut.error} />
      <Group grow>
        <Button variant="default" h={36} disabled={isBusy} onClick={() => answer.mutate([])}>
          Decline
        </Button>
        <Button h={36} disabled={isBusy || chosen.length === 0} onClick={() => answer.mutate(chosen)}>
          Allow
        </Button>
      </Group>
      <Anchor component="button" type="button" size="xs" onClick={() => signOut.mutate()}>
        Use another account
      </Anchor>
    </Doorstep>
  );
}

export function ConsentScreen(): ReactNode {
  const { data, error } = useQuery({
    queryKey: ['consent'],
    queryFn: () => readConsentRequest(location.pathname),
  });
  if (data) return <ConsentForm asked={data} />;

  return (
    <Doorstep title="Connect an assistant">
      {error && !hasCode(error, 'unauthenticated') ? <Refusal error={error} /> : <Loading />}
    </Doorstep>
  );
}
