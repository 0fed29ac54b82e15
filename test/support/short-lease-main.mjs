// The built command, with a lease so short that a killed process's runs are soon taken over.
import { createProgram } from '../../dist/cli/program.js';

await createProgram({ heartbeatMs: 200, leaseMs: 1200 }).parseAsync();
