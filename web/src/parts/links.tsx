import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { recordName } from '../wording/names.ts';

interface RecordProps {
  collection: string;
  id: string;
  label?: string;
  className?: string;
}

export function RecordLink({ collection, id, label, className = 'link' }: RecordProps): ReactNode {
  return (
    <Link to="/records/$collection/$id" params={{ collection, id }} className={className}>
      {recordName(collection, id, label)}
    </Link>
  );
}

export function RunLink({
  id,
  className = 'link',
  children,
}: {
  id: number;
  className?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <Link to="/runs/$id" params={{ id: String(id) }} className={className}>
      {children ?? `Run ${id}`}
    </Link>
  );
}
