import { Checkbox, NativeSelect, Stack, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { mayHold } from '../../../../src/access/levels.ts';
import { TOKEN_KINDS, TOKEN_SCOPES, type TokenScope } from '../../../../src/vocabulary.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Snippet } from '../../parts/Snippet.tsx';
import { api, type User } from '../../server/api.ts';
import { useChange } from '../../server/changes.ts';
import { useMe } from '../../server/me.ts';
import { useSignInMethods } from '../../server/sign-in-methods.ts';
import { settingsWithToken } from './assistant-settings.ts';

type Kind = (typeof TOKEN_KINDS)[number];

export const SCOPE_NAMES: Record<TokenScope, string> = {
  'mcp:read': 'Read',
  'mcp:action': 'Start workflows and propose changes',
  'mcp:write': 'Change records',
  'mcp:draft': 'Draft workflows',
};

const KIND_NAMES: Record<Kind, string> = {
  assistant: 'An assistant: the MCP tools only',
  webhook: 'A webhook: starts workflows only',
  api: 'A script: everything this account may do',
  scim: 'An identity provider: users and groups over SCIM',
};

export function NewTokenDialog({ owner, onClose }: { owner: User; onClose(): void }): ReactNode {
  const { serverUrl, id: myId } = useMe();
  const { data: methods } = useSignInMethods();
  const userId = owner.id;
  const kinds = TOKEN_KINDS.filter(
    (each) => each !== 'scim' || (owner.level === 'admin' && methods?.singleSignOn),
  );
  const [name, setName] = useState('');
  const [kind, setKind] = useState<Kind>('assistant');
  const [scopes, setScopes] = useState<TokenScope[]>(['mcp:read', 'mcp:action']);
  const create = useChange(() =>
    api.createToken({ userId, kind, name, scopes: kind === 'assistant' ? scopes : undefined }),
  );

  if (create.data) {
    return (
      <Dialog title="Your new token" onClose={onClose}>
        <Notice tone="warn">Copy it now. It is not shown again.</Notice>
        <Snippet label="token" text={create.data.secret} />
        {create.data.token.kind === 'assistant' && (
          <Snippet label="MCP settings" text={settingsWithToken(serverUrl, create.data.secret)} />
        )}
        {create.data.token.kind === 'scim' && <Snippet label="SCIM address" text={`${serverUrl}/scim/v2`} />}
      </Dialog>
    );
  }

  return (
    <Dialog
      title="New token"
      onClose={onClose}
      progress={create}
      submit={{
        label: 'Create token',
        isDisabled: kind === 'assistant' && scopes.length === 0,
        onSubmit: create.mutate,
      }}
    >
      {userId !== myId && !owner.isService && (
        <Notice>A token that you make for somebody else cannot answer or approve for them.</Notice>
      )}
      <TextInput
        label="Name"
        description="How the activity log names its holder."
        required
        maxLength={100}
        data-autofocus
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <NativeSelect
        label="For"
        value={kind}
        data={kinds.map((value) => ({ value, label: KIND_NAMES[value] }))}
        onChange={({ target }) => setKind(target.value as Kind)}
      />
      {kind === 'assistant' && (
        <Checkbox.Group
          label="It may"
          value={scopes}
          onChange={(chosen) => setScopes(chosen as TokenScope[])}
        >
          <Stack gap="xs" mt={6}>
            {TOKEN_SCOPES.filter((scope) => mayHold(owner, scope)).map((scope) => (
              <Checkbox key={scope} value={scope} label={SCOPE_NAMES[scope]} />
            ))}
          </Stack>
        </Checkbox.Group>
      )}
    </Dialog>
  );
}
