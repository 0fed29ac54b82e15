import { ChartColumn, Database, History, Inbox, type LucideIcon, Route, Workflow } from 'lucide-react';

interface Section {
  to: string;
  name: string;
  icon: LucideIcon;
  /** Pressed after G. */
  key: string;
}

export const SECTIONS: Section[] = [
  { to: '/inbox', name: 'Inbox', icon: Inbox, key: 'I' },
  { to: '/runs', name: 'Runs', icon: Route, key: 'R' },
  { to: '/records', name: 'Records', icon: Database, key: 'D' },
  { to: '/workflows', name: 'Workflows', icon: Workflow, key: 'W' },
  { to: '/reports', name: 'Reports', icon: ChartColumn, key: 'P' },
  { to: '/activity', name: 'Activity', icon: History, key: 'A' },
];
