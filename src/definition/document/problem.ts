import type { Path } from '../cel/template.ts';

/** Something wrong in a definition, by its place in the data. */
export interface Finding {
  path: Path;
  stepId?: string;
  message: string;
  suggestion?: string;
}

/** The same, by its place in a file. */
export interface Problem {
  file?: string;
  line: number;
  message: string;
  suggestion?: string;
}
