#!/usr/bin/env node
import { hasLoadedCompanyCode, outliveStrayErrors } from '../actions/code/company-code.ts';
import { explain } from './explain.ts';
import { createProgram } from './program.ts';
import { honourProxy } from './proxy.ts';

const EXIT_GRACE_MS = 500;

outliveStrayErrors();

try {
  await honourProxy(process.env);
  await createProgram().parseAsync();
} catch (error) {
  console.error(explain(error));
  process.exitCode = 1;
}

// A timer or a socket that an action left open would keep the process alive.
if (hasLoadedCompanyCode())
  setTimeout(() => process.stdout.write('', () => process.exit()), EXIT_GRACE_MS).unref();
