import { Center, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { QRCodeSVG } from 'qrcode.react';
import { type ReactNode, useId } from 'react';
import { Loaded } from '../../parts/Loaded.tsx';
import { Notice } from '../../parts/Notice.tsx';
import { Snippet } from '../../parts/Snippet.tsx';
import { api } from '../../server/api.ts';

export type FormFields = Record<string, string | undefined>;

const CODE = { autoComplete: 'one-time-code', autoCapitalize: 'none', required: true, withAsterisk: false };

export function CodeField({ autoFocus }: { autoFocus?: boolean }): ReactNode {
  return (
    <TextInput
      {...CODE}
      name="code"
      label="Code"
      description="From your authenticator app, or one of your recovery codes."
      autoFocus={autoFocus}
    />
  );
}

/** Reads what `AuthenticatorFields` put in its form. */
export function authenticatorIn({ key = '', keyCode = '' }: FormFields): { secret: string; code: string } {
  return { secret: key, code: keyCode };
}

export function AuthenticatorFields({ email }: { email: string }): ReactNode {
  // The key must not change once it has been scanned, and the next form must get another.
  const authenticator = useQuery({
    queryKey: ['authenticator', useId()],
    queryFn: () => api.newAuthenticator({ email }),
    staleTime: 'static',
    gcTime: 0,
  });

  return (
    <Loaded query={authenticator}>
      {({ secret, uri }) => (
        <>
          <Text size="sm">Scan this with an authenticator app, or type the key into it.</Text>
          <Center>
            <QRCodeSVG value={uri} size={196} marginSize={4} title="The key as a QR code" />
          </Center>
          <Snippet label="key" text={secret} />
          <input type="hidden" name="key" value={secret} />
          <TextInput {...CODE} name="keyCode" label="The six digits that it shows" inputMode="numeric" />
        </>
      )}
    </Loaded>
  );
}

export function RecoveryCodes({ codes }: { codes: string[] }): ReactNode {
  return (
    <>
      <Notice tone="warn">
        Keep these somewhere safe. Each stands in once for a code from your app. They are not shown again.
      </Notice>
      <Snippet label="recovery codes" text={codes.join('\n')} />
    </>
  );
}
