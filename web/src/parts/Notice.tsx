import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { inPlainWords } from '../wording/errors.ts';
import type { Tone } from './Tag.tsx';

const ICONS: Record<Tone, LucideIcon> = {
  plain: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

interface Props {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Notice({ tone = 'plain', icon: Icon = ICONS[tone], children }: Props): ReactNode {
  return (
    <div className="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon size={15} />
      <div className="exact">{children}</div>
    </div>
  );
}

export function Refusal({ error }: { error: Error | null | undefined }): ReactNode {
  return error && <Notice tone="bad">{inPlainWords(error)}</Notice>;
}
