import {
  Box,
  Menu,
  Text,
  UnstyledButton,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { Bot, CircleUser, Keyboard, LogOut, Moon, Settings, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWaitingCount } from '../screens/inbox/items.ts';
import { announceFailure } from '../server/changes.ts';
import { useMay, useMe } from '../server/me.ts';
import { signOut } from '../server/sign-out.ts';
import { Brand } from './Brand.tsx';
import { SECTIONS } from './sections.ts';

interface Props {
  onHelp(): void;
  onNavigate?(): void;
}

function AccountMenu({ onHelp, onNavigate }: Props): ReactNode {
  const { email } = useMe();
  const { toggleColorScheme } = useMantineColorScheme();
  const isDark = useComputedColorScheme() === 'dark';

  return (
    <Menu position="top-start" width={204} shadow="md">
      <Menu.Target>
        <UnstyledButton className="sidebar-link">
          <CircleUser size={16} />
          <Text span inherit truncate>
            {email}
          </Text>
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item component={Link} to="/account" onClick={onNavigate} leftSection={<CircleUser size={14} />}>
          Account
        </Menu.Item>
        <Menu.Item onClick={toggleColorScheme} leftSection={isDark ? <Sun size={14} /> : <Moon size={14} />}>
          {isDark ? 'Light theme' : 'Dark theme'}
        </Menu.Item>
        <Menu.Item onClick={onHelp} leftSection={<Keyboard size={14} />}>
          Keyboard shortcuts
        </Menu.Item>
        <Menu.Item onClick={() => signOut().catch(announceFailure)} leftSection={<LogOut size={14} />}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

export function Sidebar(props: Props): ReactNode {
  const waiting = useWaitingCount();
  const isAdmin = useMay('administer');
  const managesWorkflows = useMay('manage-workflows');
  const link = { className: 'sidebar-link', onClick: props.onNavigate };

  return (
    <nav className="sidebar" aria-label="Main">
      <Box px={7} pb="md" pt={4}>
        <Brand />
      </Box>
      {SECTIONS.map(({ to, name, icon: Icon }) => (
        <Link key={to} to={to} {...link}>
          <Icon size={16} />
          {name}
          {to === '/inbox' && waiting && (
            <Text span size="xs" ml="auto">
              {waiting}
            </Text>
          )}
        </Link>
      ))}
      <Box flex={1} />
      <Link to="/connect" {...link}>
        <Bot size={16} />
        Connect an assistant
      </Link>
      {managesWorkflows && (
        <Link to={isAdmin ? '/admin' : '/admin/runtimes'} {...link}>
          <Settings size={16} />
          Administration
        </Link>
      )}
      <AccountMenu {...props} />
    </nav>
  );
}
