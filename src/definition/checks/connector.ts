import type { Finding } from '../document/problem.ts';
import { type CheckContext, checkName } from './context.ts';

const TYPES = {
  mcp: { list: 'connectors', what: 'an MCP server', stepType: 'mcp-server' },
  http: { list: 'httpConnectors', what: 'an HTTP service', stepType: 'http' },
} as const;

export function checkConnector(name: string, type: keyof typeof TYPES, context: CheckContext): Finding[] {
  const path = ['connector'];
  const wanted = TYPES[type];
  const other = TYPES[type === 'mcp' ? 'http' : 'mcp'];
  if (!context[other.list].includes(name)) return checkName('connector', name, context[wanted.list], path);

  return [
    {
      path,
      message: `The connector "${name}" is ${other.what}, not ${wanted.what}.`,
      suggestion: `Use a step of type "${other.stepType}", or give the connector "type: ${type}" in the settings.`,
    },
  ];
}
