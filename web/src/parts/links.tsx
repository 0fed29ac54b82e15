import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { idInPath } from '../../../src/definition/record-path.ts';
import { recordName } from '../wording/names.ts';

interface RecordProps {
  collection: string;
  id: string;
  label?: string;
  className?: string;
  children?: ReactNode;
}

export function RecordLink({
  collection,
  id,
  label,
  className = 'link',
  children = recordName(collection, id, label),
}: RecordProps): ReactNode {
  return (
    <Link to="/records/$collection/$id" params={{ collection, id: idInPath(id) }} className={className}>
      {children}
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
