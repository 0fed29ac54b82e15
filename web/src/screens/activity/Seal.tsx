import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { ShieldAlert, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Notice } from '../../parts/Notice.tsx';
import { Tag } from '../../parts/Tag.tsx';
import { Time } from '../../parts/Time.tsx';
import { api } from '../../server/api.ts';

const RECHECK_MS = 2000;

export function useSeal() {
  return useQuery({
    queryKey: ['seal'],
    queryFn: () => api.getAuditStatus(),
    staleTime: RECHECK_MS,
    refetchInterval: ({ state }) => state.data?.state === 'checking' && RECHECK_MS,
  });
}

export function SealTag(): ReactNode {
  const { data, error } = useSeal();
  if (error) return <Tag tone="warn">The seal could not be checked</Tag>;
  if (data?.state === 'broken')
    return (
      <Tag tone="bad">
        <ShieldAlert size={13} />
        Seal broken
      </Tag>
    );
  if (data?.state !== 'verified') return <Tag>Checking the seal…</Tag>;

  return (
    <Tag tone="good">
      <ShieldCheck size={13} />
      Seal verified {data.checkedAt && <Time at={data.checkedAt} />}
    </Tag>
  );
}

export function SealProblem(): ReactNode {
  const { data } = useSeal();

  return (
    data?.state === 'broken' && (
      <Notice tone="bad">
        The log was altered outside Countersign. {data.problem}{' '}
        {data.entryId !== undefined && (
          <Link to="/activity" search={{ upTo: String(data.entryId) }} className="link">
            Show that entry
          </Link>
        )}
      </Notice>
    )
  );
}
