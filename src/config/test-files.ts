import { existsSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { isSeq, parseDocument } from 'yaml';
import { z } from 'zod';
import type { Path } from '../definition/cel/template.ts';
import { locatorOf, readDocument } from '../definition/document/read.ts';
import { type TestCase, testCaseSchema } from '../definition/test-case.ts';
import type { Problem } from '../definition/yaml.ts';
import { inFile } from './problems.ts';
import { namesIn, YAML_NAME } from './project.ts';
import { readTextFile } from './text-file.ts';

export const caseList = z.array(testCaseSchema).min(1);

export interface TestFile {
  file: string;
  cases: { testCase: TestCase; lineOf(path: Path): number }[];
  problems: Problem[];
}

function readTestFile(dir: string, file: string): TestFile {
  const text = readTextFile(dir, file);
  if (typeof text !== 'string') return { file, cases: [], problems: [text] };

  const locate = locatorOf(text);
  const isList = isSeq(parseDocument(text).contents);
  const { value = [], problems } = readDocument<TestCase | TestCase[]>(
    text,
    isList ? caseList : testCaseSchema,
  );
  const cases = [value].flat().map((testCase, index) => ({
    testCase,
    lineOf: (path: Path) => locate([{ path: isList ? [index, ...path] : path, message: '' }])[0]?.line ?? 1,
  }));

  return { file, cases, problems: inFile(file, problems) };
}

/** The files that are named, from the working folder or else the project's, or all in `tests/`. */
export function loadTestFiles(dir: string, named: string[]): TestFile[] {
  const inFolder = namesIn(dir, /^tests$/i).flatMap((folder) =>
    namesIn(join(dir, folder), YAML_NAME).map((name) => `${folder}/${name}`),
  );
  const given = named.map((file) =>
    relative(dir, existsSync(file) ? resolve(file) : resolve(dir, file)).replaceAll(sep, '/'),
  );

  return (given.length > 0 ? given : inFolder).map((file) => readTestFile(dir, file));
}
