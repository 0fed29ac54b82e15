import { Button } from '@mantine/core';
import { Link, useParams } from '@tanstack/react-router';
import { SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Empty } from '../../parts/Empty.tsx';
import { Loaded } from '../../parts/Loaded.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Page } from '../../parts/Page.tsx';
import { Fields } from '../../parts/Values.tsx';
import { api, type User } from '../../server/api.ts';
import { announceFailure, useChange } from '../../server/changes.ts';
import { useMe } from '../../server/me.ts';
import { useSignInMethods } from '../../server/sign-in-methods.ts';
import { humanize, tagsAsTyped } from '../../wording/names.ts';
import { Tokens } from '../account/Tokens.tsx';
import {
  ClearSecondFactorDialog,
  CorrectAddressDialog,
  DisableDialog,
  EditDialog,
  LinkDialog,
} from './UserDialogs.tsx';
import { DISABLED, UserState, useUsers } from './users.tsx';

function UserPage({ user }: { user: User }): ReactNode {
  const { id, email, level, role, teams, tags, disabled, hasPassword } = user;
  const me = useMe();
  const { data: methods } = useSignInMethods();
  const [dialog, setDialog] = useState<'edit' | 'address' | 'disable' | 'second-factor'>();
  const link = useChange(() => api.createPasswordLink({ id }), { onError: announceFailure });
  const enable = useChange(() => api.editUser({ id, disabled: false }), { onError: announceFailure });
  const takesLinks = !disabled && !user.isService && !user.usesSingleSignOn && methods?.passwords;
  const invitationLabel = user.invitation === 'expired' ? 'Renew invitation' : 'Invitation link';
  const close = (): void => setDialog(undefined);

  const actions = (
    <>
      <Button variant="default" onClick={() => setDialog('edit')}>
        Edit
      </Button>
      {takesLinks && !hasPassword && (
        <Button variant="default" onClick={() => setDialog('address')}>
          Correct address
        </Button>
      )}
      {takesLinks && (
        <Button variant="default" loading={link.isPending} onClick={() => link.mutate()}>
          {hasPassword ? 'Reset link' : invitationLabel}
        </Button>
      )}
      {user.hasSecondFactor && id !== me.id && (
        <Button variant="default" onClick={() => setDialog('second-factor')}>
          Clear second factor
        </Button>
      )}
      {disabled && (user.disabledBecause.includes('admin') || methods?.singleSignOn === false) && (
        <Button variant="default" loading={enable.isPending} onClick={() => enable.mutate()}>
          Enable
        </Button>
      )}
      {!user.disabledBecause.includes('admin') && id !== me.id && (
        <Button variant="default" onClick={() => setDialog('disable')}>
          Disable
        </Button>
      )}
    </>
  );

  return (
    <Page
      isNarrow
      title={email}
      parent={<Link to="/admin">Users</Link>}
      tags={<UserState user={user} />}
      actions={actions}
    >
      {disabled && (
        <Notice tone="warn">
          {user.disabledBecause.map((reason) => DISABLED[reason].explanation).join(' ')}
        </Notice>
      )}
      <div className="card">
        <Fields
          values={{
            level: humanize(level),
            role: humanize(role),
            teams: teams.map(humanize).join(', '),
            tags: tagsAsTyped(tags),
          }}
        />
      </div>
      <Tokens owner={user} />
      {dialog === 'edit' && <EditDialog user={user} onClose={close} />}
      {dialog === 'address' && <CorrectAddressDialog user={user} onClose={close} />}
      {dialog === 'disable' && <DisableDialog user={user} onClose={close} />}
      {dialog === 'second-factor' && <ClearSecondFactorDialog user={user} onClose={close} />}
      {link.data && <LinkDialog user={user} link={link.data} onClose={link.reset} />}
    </Page>
  );
}

export function UserScreen(): ReactNode {
  const { id } = useParams({ strict: false });

  return (
    <Loaded isPage query={useUsers()}>
      {(users) => {
        const user = users.find((each) => String(each.id) === id);

        return user ? (
          <UserPage user={user} />
        ) : (
          <Empty icon={SearchX} title="Not found">
            There is no such user.
          </Empty>
        );
      }}
    </Loaded>
  );
}
