import {
  BookOpen,
  CircleArrowUp,
  Clock,
  Database,
  Flag,
  GitFork,
  Globe,
  Link2,
  List,
  type LucideIcon,
  Mail,
  Pencil,
  Plug,
  Repeat,
  ScanSearch,
  Split,
  Workflow,
  Zap,
} from 'lucide-react';
import { kindOf } from '../../../src/definition/kinds/all.ts';
import type { Icon } from '../../../src/definition/kinds/kind.ts';

const ICONS: Record<Icon, LucideIcon> = {
  book: BookOpen,
  clock: Clock,
  database: Database,
  flag: Flag,
  fork: GitFork,
  globe: Globe,
  'hand-up': CircleArrowUp,
  lightning: Zap,
  link: Link2,
  list: List,
  mail: Mail,
  pencil: Pencil,
  plug: Plug,
  repeat: Repeat,
  search: ScanSearch,
  split: Split,
  workflow: Workflow,
};

export function stepKindOf(type: string): { name: string; icon: LucideIcon } {
  const { name, icon } = kindOf({ type });

  return { name, icon: ICONS[icon] };
}
