import { Composer, type CST, type Document, Lexer, type LineCounter, Parser, type YAMLError } from 'yaml';
import { countInDigits } from '../counts.ts';
import type { Problem } from './problem.ts';

export const MAX_YAML_LENGTH = 500_000;
const MAX_YAML_TOKENS = 100_000;
export const MAX_YAML_DEPTH = 40;

export const TOO_DEEP = `The file is nested more than ${MAX_YAML_DEPTH} levels deep.`;

const QUOTE_IT = 'Put the value in quotes if it holds ${{ }}, ${NAME} or ": ", or starts with !, * or @.';

const ADVICE: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  BAD_INDENT: 'Line it up with its neighbours, and close every bracket above it.',
  MISSING_CHAR: `Look for an open quote or bracket, or a missing colon. ${QUOTE_IT}`,
};

/** The library's messages may go on to quote the file, which can hold a password. */
function toProblem(error: YAMLError, lines: LineCounter): Problem {
  const [reason] = error.message.split(': ');
  const { line } = lines.linePos(error.pos[0]);

  return {
    line,
    message: `This is not valid YAML: ${reason}.`,
    suggestion: ADVICE[error.code] ?? `Check the indentation. ${QUOTE_IT}`,
  };
}

/** The parser is fed by hand, so that deep nesting is refused before anything recurses into it. */
function tokenize(text: string, lines: LineCounter): CST.Token[] | Problem {
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  let count = 0;
  lines.addNewLine(0);

  for (const lexeme of new Lexer().lex(text)) {
    count += 1;
    if (count > MAX_YAML_TOKENS)
      return { line: 1, message: `The file has more than ${countInDigits(MAX_YAML_TOKENS)} YAML tokens.` };

    tokens.push(...parser.next(lexeme));

    const outerAndInnermost = 2;
    if (parser.stack.length > MAX_YAML_DEPTH + outerAndInnermost) {
      return { line: lines.lineStarts.length, message: TOO_DEEP };
    }
    if (tokens.at(-1)?.type === 'error') break;
  }

  return [...tokens, ...parser.end()];
}

export function parseSyntax(source: string, lines: LineCounter): Document.Parsed | Problem {
  if (source.length > MAX_YAML_LENGTH) {
    return { line: 1, message: `The file is longer than ${countInDigits(MAX_YAML_LENGTH)} characters.` };
  }

  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const tokens = tokenize(text, lines);
  if (!Array.isArray(tokens)) return tokens;

  // The library's own search for repeated keys takes quadratic time.
  const composer = new Composer({
    schema: 'core',
    merge: false,
    resolveKnownTags: false,
    stringKeys: true,
    uniqueKeys: false,
  });
  const documents = [...composer.compose(tokens, true, text.length)];

  // Errors after the first one are mostly its echoes.
  const [error] = documents.flatMap((document) => [...document.errors, ...document.warnings]);
  if (error) return toProblem(error, lines);

  const [document, second] = documents.filter((each) => !isBlank(each));
  if (!document) return { line: 1, message: 'The file is empty.' };
  if (!second) return document;

  return {
    line: lines.linePos(second.range[0]).line,
    message: 'The file holds more than one YAML document.',
    suggestion: 'Give each its own file.',
  };
}

function isBlank({ contents }: Document.Parsed): boolean {
  return contents === null || contents.range[0] === contents.range[1];
}
