import { type CSSVariablesResolver, createTheme } from '@mantine/core';

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontSizes: { xs: '0.75rem', sm: '0.8125rem', md: '0.875rem', lg: '1rem', xl: '1.25rem' },
  defaultRadius: 6,
  respectReducedMotion: true,
  cursorType: 'pointer',
  primaryColor: 'ink',
  primaryShade: 6,
  colors: {
    ink: [
      '#f0f1fd',
      '#dfe0fa',
      '#c4c6f5',
      '#b0b3f5',
      '#9ea2f3',
      '#6a6fdc',
      '#4c51c6',
      '#4146b2',
      '#373b99',
      '#2d307d',
    ],
    red: [
      '#fdf0f0',
      '#fadcdc',
      '#f5bcbc',
      '#f5a3a3',
      '#f58f8f',
      '#d9504f',
      '#bf2f2e',
      '#a82827',
      '#8f2221',
      '#751c1b',
    ],
    dark: [
      '#e6e7eb',
      '#c3c5cc',
      '#9da0aa',
      '#7b7e89',
      '#33353d',
      '#2a2c33',
      '#1e1f25',
      '#16171b',
      '#111215',
      '#0b0c0e',
    ],
  },
  components: {
    Button: { defaultProps: { size: 'compact-sm', h: 32, px: 12, fw: 500 } },
    Modal: {
      defaultProps: {
        closeButtonProps: { 'aria-label': 'Close' },
        // Its <header> would count as a second banner of the page.
        attributes: { header: { role: 'none' } },
        radius: 10,
        padding: 'lg',
        overlayProps: { backgroundOpacity: 0.4 },
      },
    },
    Notification: { defaultProps: { closeButtonProps: { 'aria-label': 'Dismiss' }, withBorder: true } },
    Tooltip: { defaultProps: { openDelay: 400, fz: 'xs' } },
  },
});

/** Mantine's own greys are too faint for small text. */
const fromOwnColors = {
  '--mantine-color-text': 'var(--text)',
  '--mantine-color-dimmed': 'var(--text-quiet)',
  '--mantine-color-placeholder': 'var(--text-quiet)',
  '--mantine-color-ink-light': 'var(--accent-fill)',
  '--mantine-color-ink-light-hover': 'var(--accent-soft)',
  '--mantine-color-error': 'var(--bad)',
  '--mantine-color-default-border': 'var(--line-strong)',
};

export const themeVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: fromOwnColors,
  dark: fromOwnColors,
});
