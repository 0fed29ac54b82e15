import { afterAll, vi } from 'vitest';
import { closeOpened } from '../data/databases.ts';

afterAll(async () => {
  vi.unstubAllEnvs();
  await closeOpened();
});
