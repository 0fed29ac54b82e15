import {
  Button,
  type MantineColorScheme,
  NativeSelect,
  Stack,
  Text,
  useMantineColorScheme,
} from '@mantine/core';
import type { ReactNode } from 'react';
import { Refusal } from '../../parts/Notice.tsx';
import { Page, Section } from '../../parts/Page.tsx';
import { Fields } from '../../parts/Values.tsx';
import { api } from '../../server/api.ts';
import { announce, useChange } from '../../server/changes.ts';
import { useMe } from '../../server/me.ts';
import { useSignInMethods } from '../../server/sign-in-methods.ts';
import { humanize, tagsAsTyped } from '../../wording/names.ts';
import { CurrentPassword } from '../sign-in/CurrentPassword.tsx';
import { NewPassword } from '../sign-in/NewPassword.tsx';
import { Away } from './Away.tsx';
import { ConnectorSignIns } from './ConnectorSignIns.tsx';
import { NoticePreference } from './NoticePreference.tsx';
import { SecondFactor } from './SecondFactor.tsx';
import { SlackLink } from './SlackLink.tsx';
import { Tokens } from './Tokens.tsx';

const THEMES = [
  { value: 'auto', label: 'Same as this device' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

function PasswordForm(): ReactNode {
  const { hasPassword } = useMe();
  const change = useChange(async (form: HTMLFormElement) => {
    const { current, password = '' } = Object.fromEntries(new FormData(form)) as Record<string, string>;
    await api.changePassword({ currentPassword: current, newPassword: password });
    form.reset();
    announce('Your password is saved, and your other sessions have ended.');
  });

  return (
    <form
      className="card"
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate(event.currentTarget);
      }}
    >
      <Stack maw={340}>
        {hasPassword && <CurrentPassword />}
        <NewPassword />
        <Refusal error={change.error} />
        <Button type="submit" variant="default" w="fit-content" loading={change.isPending}>
          {hasPassword ? 'Change password' : 'Set password'}
        </Button>
      </Stack>
    </form>
  );
}

function SigningIn(): ReactNode {
  const { hasPassword, usesSingleSignOn } = useMe();
  const { data: methods } = useSignInMethods();
  if (!methods) return null;

  if (usesSingleSignOn || !methods.passwords) {
    return (
      <Section title="Signing in">
        <Text className="card" size="sm">
          You sign in with your company account. Its groups set your level, role and teams.
        </Text>
      </Section>
    );
  }

  return (
    <>
      <Section title="Password">
        <PasswordForm />
      </Section>
      {hasPassword && <SecondFactor isRequired={methods.secondFactor === 'required'} />}
    </>
  );
}

export function AccountScreen(): ReactNode {
  const me = useMe();
  const { email, level, role, teams, tags } = me;
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const profile = {
    level: humanize(level),
    role: humanize(role),
    teams: teams.map(humanize).join(', '),
    ...(Object.keys(tags).length > 0 && { tags: tagsAsTyped(tags) }),
  };

  return (
    <Page isNarrow title="Account" description={email}>
      <div className="card">
        <Fields values={profile} />
      </div>
      <Tokens owner={me} />
      <ConnectorSignIns />
      <SigningIn />
      <Away />
      <NoticePreference />
      <SlackLink />
      <Section title="Theme">
        <NativeSelect
          aria-label="Theme"
          w={220}
          data={THEMES}
          value={colorScheme}
          onChange={({ target }) => setColorScheme(target.value as MantineColorScheme)}
        />
      </Section>
    </Page>
  );
}
