import { ActionIcon, CopyButton } from '@mantine/core';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';

export function Snippet({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <figure className="snippet" aria-label={label} style={{ margin: 0 }}>
      <code className="exact">{text}</code>
      <CopyButton value={text}>
        {({ copied, copy }) => (
          <ActionIcon variant="default" aria-label={copied ? 'Copied' : `Copy ${label}`} onClick={copy}>
            {copied ? <Check size={14} /> : <Copy size={14} />}
          </ActionIcon>
        )}
      </CopyButton>
    </figure>
  );
}
