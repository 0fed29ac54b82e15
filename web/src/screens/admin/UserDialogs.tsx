import { Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Output } from '../../../../src/doors/client/index.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Snippet } from '../../parts/Snippet.tsx';
import { exactTime } from '../../parts/Time.tsx';
import { api, type User } from '../../server/api.ts';
import { useChange } from '../../server/changes.ts';
import { type Draft, draftOf, ProfileFields, profileOf } from './ProfileFields.tsx';

interface Props {
  user: User;
  onClose(): void;
}

export function LinkDialog({
  user,
  link,
  onClose,
}: Props & { link: Output<'createPasswordLink'> }): ReactNode {
  return (
    <Dialog
      title={`${link.email === 'sent' ? 'A link was emailed' : 'Send this link'} to ${user.email}`}
      onClose={onClose}
    >
      {link.email === 'failed' && (
        <Notice tone="warn">The email could not be sent, so pass the link on yourself.</Notice>
      )}
      <Text size="sm">
        They choose a password with it. It works once, until {exactTime(link.expiresAt)}, and is not shown
        again.
        {user.hasPassword && ' Using it revokes their tokens.'}
      </Text>
      {link.email === 'sent' && (
        <Text size="sm">If the email does not arrive, pass this one on in its place.</Text>
      )}
      <Snippet label="link" text={link.url} />
      {(user.hasPassword || link.email === 'sent') && !user.hasSecondFactor && (
        <Text size="sm">
          You have seen this link. If it is used, you and they count as one person where a step needs two. An
          emailed link, or one from <code>countersign user reset</code>, avoids that.
        </Text>
      )}
    </Dialog>
  );
}

function AddressField({ email, onChange }: { email: string; onChange(email: string): void }): ReactNode {
  return (
    <TextInput
      label="Email"
      inputMode="email"
      required
      data-autofocus
      value={email}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export function CorrectAddressDialog({ user, onClose }: Props): ReactNode {
  const [email, setEmail] = useState(user.email);
  const correct = useChange(() => api.correctInvitation({ id: user.id, email }));
  if (correct.data) return <LinkDialog {...correct.data} onClose={onClose} />;

  return (
    <Dialog
      title="Correct the address"
      onClose={onClose}
      progress={correct}
      submit={{ label: 'Invite this address', onSubmit: correct.mutate }}
    >
      <AddressField email={email} onChange={setEmail} />
      <Text size="sm">The earlier invitation stops working.</Text>
    </Dialog>
  );
}

export function InviteDialog({ onClose }: Pick<Props, 'onClose'>): ReactNode {
  const [email, setEmail] = useState('');
  const [draft, setDraft] = useState<Draft>({ level: 'user', role: '', teams: [], tags: '' });
  const invite = useChange(async () => api.inviteUser({ email, ...profileOf(draft) }));
  if (invite.data) return <LinkDialog {...invite.data} onClose={onClose} />;

  return (
    <Dialog
      title="Invite a user"
      onClose={onClose}
      progress={invite}
      submit={{ label: 'Create invitation', onSubmit: invite.mutate }}
    >
      <AddressField email={email} onChange={setEmail} />
      <ProfileFields draft={draft} onChange={setDraft} />
    </Dialog>
  );
}

export function EditDialog({ user, onClose }: Props): ReactNode {
  const [draft, setDraft] = useState(draftOf(user));
  const [expected] = useState({ level: user.level, role: user.role, teams: user.teams, tags: user.tags });
  const save = useChange(async () => api.editUser({ id: user.id, expected, ...profileOf(draft) }), {
    onSuccess: onClose,
  });

  return (
    <Dialog
      title={`Edit ${user.email}`}
      onClose={onClose}
      progress={save}
      submit={{ label: 'Save', onSubmit: save.mutate }}
    >
      {user.usesSingleSignOn && (
        <Notice>Their groups set the level, role and teams again within minutes.</Notice>
      )}
      <ProfileFields draft={draft} onChange={setDraft} />
    </Dialog>
  );
}

export function DisableDialog({ user, onClose }: Props): ReactNode {
  const disable = useChange(() => api.editUser({ id: user.id, disabled: true }), { onSuccess: onClose });

  return (
    <Dialog
      title={`Disable ${user.email}?`}
      onClose={onClose}
      progress={disable}
      submit={{ label: 'Disable', isDangerous: true, onSubmit: disable.mutate }}
    >
      <Text size="sm">
        They are signed out, their tokens are refused, and their runs fail at the next step. You can enable
        them again.
      </Text>
    </Dialog>
  );
}

export function ClearSecondFactorDialog({ user, onClose }: Props): ReactNode {
  const clear = useChange(() => api.clearSecondFactor({ id: user.id }), { onSuccess: onClose });

  return (
    <Dialog
      title={`Clear the second factor of ${user.email}?`}
      onClose={onClose}
      progress={clear}
      submit={{ label: 'Clear', isDangerous: true, onSubmit: clear.mutate }}
    >
      <Text size="sm">
        They are signed out, and their password alone lets them in to set up another. Make sure that it is
        they who asked.
      </Text>
    </Dialog>
  );
}
