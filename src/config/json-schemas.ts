import { z } from 'zod';
import { testCaseSchema } from '../definition/test-case.ts';
import { workflowSchema } from '../definition/workflow.ts';
import { settingsSchema } from './settings.ts';
import { caseList } from './test-files.ts';

const OR_VARIABLE = String.raw`\$\{\w|`;

/** Any text in the settings may be written with ${NAME}, and only its value has to fit. */
function allowVariables(part: z.core.JSONSchema.BaseSchema): void {
  if (part.format === 'uri') part.format = undefined;
  // A schema that refines another has its pattern already.
  if (part.pattern?.startsWith(OR_VARIABLE) === false) part.pattern = OR_VARIABLE + part.pattern;
}

function toFile(title: string, schema: z.ZodType, adapt?: typeof allowVariables): string {
  const jsonSchema = z.toJSONSchema(schema, {
    io: 'input',
    reused: 'ref',
    // The draft that editors' YAML support understands best.
    target: 'draft-7',
    override: ({ jsonSchema: part }) => adapt?.(part),
  });

  return `${JSON.stringify({ title, ...jsonSchema }, null, 2)}\n`;
}

/** The text of each JSON Schema, by file name. */
export function jsonSchemaFiles(): Record<string, string> {
  return {
    'settings.schema.json': toFile('Countersign settings', settingsSchema, allowVariables),
    'test.schema.json': toFile('Countersign test', z.union([testCaseSchema, caseList])),
    'workflow.schema.json': toFile('Countersign workflow', workflowSchema),
  };
}
