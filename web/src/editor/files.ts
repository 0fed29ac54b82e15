import type { Workflow } from '../../../src/definition/workflow.ts';
import { definitionOf } from '../../../src/definition/workflow.ts';
import { api } from '../server/api.ts';
import { sizeInWords } from '../wording/numbers.ts';

/** As base64, this still fits into a request. */
const MAX_FILE_BYTES = 750_000;

export interface Pool {
  id: string;
  name: string;
}

/** The bytes go to the server as they are, since the file says itself which encoding it has. */
async function base64Of(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(
      `This file is over ${sizeInWords(MAX_FILE_BYTES)}. Import it with the command "countersign workflow import".`,
    );

  const bytes = new Uint8Array(await file.arrayBuffer());

  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

export async function poolsOf(file: File): Promise<Pool[]> {
  return (await api.listBpmnPools({ base64: await base64Of(file) })).pools;
}

/** The workflow keeps its name. */
export async function readBpmn(file: File, into: Workflow, pool?: string): Promise<Workflow> {
  const { definition } = await api.convertFromBpmn({
    base64: await base64Of(file),
    fallbackCollection: into.collection,
    pool,
  });

  return { ...into, ...definitionOf(definition), name: into.name };
}
