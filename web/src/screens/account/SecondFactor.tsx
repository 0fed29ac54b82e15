import { Button, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Notice, Refusal } from '../../parts/Notice.tsx';
import { Section } from '../../parts/Page.tsx';
import { api } from '../../server/api.ts';
import { useChange } from '../../server/changes.ts';
import { useMe } from '../../server/me.ts';
import { counted } from '../../wording/names.ts';
import { CurrentPassword } from '../sign-in/CurrentPassword.tsx';
import {
  AuthenticatorFields,
  authenticatorIn,
  CodeField,
  type FormFields,
  RecoveryCodes,
} from '../sign-in/code-fields.tsx';

type Intent = 'set' | 'remove';

async function send(intent: Intent, fields: FormFields): Promise<{ recoveryCodes?: string[] }> {
  const { current: password = '', code } = fields;

  return intent === 'set'
    ? api.setSecondFactor({ password, code, authenticator: authenticatorIn(fields) })
    : api.removeSecondFactor({ password, code: code ?? '' }).then(() => ({}));
}

function ChangeForm({ intent, onClose }: { intent: Intent; onClose(): void }): ReactNode {
  const { email, hasSecondFactor, cameByRecoveryCode } = useMe();
  // Settled once: if the reply is lost, the same form is sent again, and gets the same recovery codes.
  const [needsCode] = useState(hasSecondFactor && !(intent === 'set' && cameByRecoveryCode));
  const change = useChange((fields: FormFields) => send(intent, fields), {
    onSuccess: ({ recoveryCodes }) => recoveryCodes ?? onClose(),
  });

  if (change.data?.recoveryCodes) {
    return (
      <Stack maw={340}>
        <RecoveryCodes codes={change.data.recoveryCodes} />
        <Button w="fit-content" onClick={onClose}>
          I have kept them
        </Button>
      </Stack>
    );
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate(Object.fromEntries(new FormData(event.currentTarget)) as FormFields);
      }}
    >
      <Stack maw={340}>
        <CurrentPassword label="Your password" />
        {needsCode && <CodeField />}
        {intent === 'set' && <AuthenticatorFields email={email} />}
        <Refusal error={change.error} />
        <Group gap="xs">
          <Button type="submit" loading={change.isPending}>
            {intent === 'set' ? 'Use this app' : 'Remove second factor'}
          </Button>
          <Button variant="default" disabled={change.isPending} onClick={onClose}>
            Cancel
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

export function SecondFactor({ isRequired }: { isRequired: boolean }): ReactNode {
  const { hasSecondFactor, recoveryCodesLeft, cameByRecoveryCode } = useMe();
  const [intent, setIntent] = useState<Intent>();

  return (
    <Section title="Second factor">
      <div className="card">
        {intent ? (
          <ChangeForm intent={intent} onClose={() => setIntent(undefined)} />
        ) : (
          <Stack>
            {cameByRecoveryCode && (
              <Notice tone="warn">
                You signed in with a recovery code. If your phone is lost, replace it before you sign out.
                That takes no further code.
              </Notice>
            )}
            <Text size="sm">
              {hasSecondFactor
                ? `Signing in takes a code from your app. You have ${counted(recoveryCodesLeft, 'recovery code')} left.`
                : 'With an authenticator app, your password alone is not enough to sign in as you.'}
            </Text>
            <Group gap="xs">
              <Button variant="default" onClick={() => setIntent('set')}>
                {hasSecondFactor ? 'Replace' : 'Set up'}
              </Button>
              {hasSecondFactor && !isRequired && (
                <Button variant="default" onClick={() => setIntent('remove')}>
                  Remove
                </Button>
              )}
            </Group>
          </Stack>
        )}
      </div>
    </Section>
  );
}
