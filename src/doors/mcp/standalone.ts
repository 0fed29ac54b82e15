import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { toSafeError } from '../../errors.ts';
import { listAllowedTools } from '../../operations/declared/workflow-tools.ts';
import type { Call } from '../../operations/operation.ts';
import { TOOL_NAMES } from '../../operations/registry.ts';
import { type ClientOptions, callOverHttp } from '../client/call.ts';
import type { ToolBackend } from './backend.ts';
import { createToolServer } from './server.ts';
import { ledgerInMemory } from './task-ledger.ts';

/** The tools over the typed client. The model is told what to do; `report` gets what went wrong. */
export function remoteBackend(
  options: ClientOptions,
  report: (operation: string, error: unknown) => void,
): ToolBackend {
  const callRemote = callOverHttp(options);
  const call: Call = (operation, input, callOptions) =>
    callRemote(operation, input, callOptions).catch((error: unknown) => {
      const { retryable, code } = toSafeError(error);
      if (retryable || code === 'unknown_route' || code === 'unauthenticated') report(operation.name, error);
      throw error;
    });

  return {
    call,
    tasks: ledgerInMemory(),
    // Clients list the tools once, at their start. The server still decides each call, and a call can say what is wrong.
    allowedTools: () =>
      call(listAllowedTools, {}).then(
        ({ tools }) => tools,
        () => TOOL_NAMES,
      ),
  };
}

export function serveStandalone(backend: ToolBackend): void {
  serveStdio(() => createToolServer(backend));
}
