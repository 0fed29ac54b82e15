import { z } from 'zod';
import { testCaseSchema } from '../definition/test-case.ts';
import { workflowSchema } from '../definition/workflow.ts';
import { settingsSchema } from './settings.ts';
import { caseList } from './test-files.ts';

/** Any text in the settings may be written with ${NAME}, and only its value has to fit. */
function allowVariables(key: string, value: unknown): unknown {
  if (key === 'format' && value === 'uri') return undefined;

  return key === 'pattern' && typeof value === 'string' ? `\\$\\{\\w|${value}` : value;
}

function toFile(title: string, schema: z.ZodType, replacer?: typeof allowVariables): string {
  // The draft that editors' YAML support understands best.
  const jsonSchema = z.toJSONSchema(schema, { io: 'input', reused: 'ref', target: 'draft-7' });

  return `${JSON.stringify({ title, ...jsonSchema }, replacer, 2)}\n`;
}

/** The text of each JSON Schema, by file name. */
export function jsonSchemaFiles(): Record<string, string> {
  return {
    'settings.schema.json': toFile('Countersign settings', settingsSchema, allowVariables),
    'test.schema.json': toFile('Countersign test', z.union([testCaseSchema, caseList])),
    'workflow.schema.json': toFile('Countersign workflow', workflowSchema),
  };
}
