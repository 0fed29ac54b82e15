/// <reference path="./saxen.d.ts" />
import { Parser } from 'saxen';
import { countInDigits } from '../definition/counts.ts';
import { CountersignError } from '../errors.ts';
import { type Element, moddle, oneLine } from './model.ts';
import { PREFIXES, withoutStrays } from './strays.ts';

const MAX_BPMN_SIZE = 5_000_000;
const MAX_BPMN_DEPTH = 50;

const MAX_DETAIL_LENGTH = 200;
const DECLARATION = /^\s*<\?xml\s[^>]*>/;

/** XML 1.0, appendix F: a byte order mark decides, and otherwise the declaration. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';

  const declaration = DECLARATION.exec(String.fromCharCode(...bytes.subarray(0, 200)))?.[0] ?? '';

  return /encoding\s*=\s*["']([\w.:-]+)/.exec(declaration)?.[1] ?? 'utf-8';
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);

  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new CountersignError('invalid_input', `The file cannot be read as ${encoding}. Save it as UTF-8.`, {
      cause,
    });
  }
}

/** A quick first pass that stops at the first fault. The BPMN reader would go on, slowly, past thousands. */
function elementNamesIn(xml: string): string[] {
  const names: string[] = [];
  const parser = new Parser();
  const refuse = (error: Error, place: () => { line: number }): never => {
    throw unreadable(`line ${place().line + 1}: ${error.message}`);
  };
  let depth = 0;

  parser.ns(PREFIXES);
  parser.on('error', refuse);
  parser.on('warn', refuse);
  parser.on('attention', () => {
    throw unreadable('it has a DOCTYPE');
  });
  parser.on('closeTag', () => {
    depth -= 1;
  });
  parser.on('openTag', (name, readAttributes) => {
    names.push(name);
    // Attributes are checked only when they are read.
    readAttributes();

    depth += 1;
    if (depth <= MAX_BPMN_DEPTH) return;

    throw new CountersignError('too_large', `The file is nested more than ${MAX_BPMN_DEPTH} levels deep.`);
  });
  parser.parse(xml);

  return names;
}

/** The library cuts a character reference to 16 bits, which would garble an emoji. */
function withWideCharacters(xml: string): string {
  return xml.replace(/&#(x[\da-f]{5,6}|\d{5,7});/gi, (reference, digits: string) => {
    const code = Number(`0${digits}`);

    return code > 0xffff && code <= 0x10ffff ? String.fromCodePoint(code) : reference;
  });
}

function unreadable(message: string): CountersignError {
  const line = oneLine(message);
  const half = MAX_DETAIL_LENGTH / 2;
  const detail = line.length > MAX_DETAIL_LENGTH ? `${line.slice(0, half)} … ${line.slice(-half)}` : line;

  return new CountersignError('invalid_input', `The file is not valid BPMN 2.0: ${detail}`);
}

export async function readDefinitions(source: string | Uint8Array): Promise<Element> {
  if (source.length > MAX_BPMN_SIZE) {
    throw new CountersignError('too_large', `The file is larger than ${countInDigits(MAX_BPMN_SIZE)} bytes.`);
  }

  const text = typeof source === 'string' ? source : decode(source);
  const xml = withWideCharacters(text.replace(DECLARATION, '').replace(/\r\n?/g, '\n'));
  const known = withoutStrays(xml, elementNamesIn(xml));

  // In its lax mode the library skips what it cannot read.
  const { rootElement } = await moddle.fromXML(known, { lax: false }).catch((error: Error) => {
    throw unreadable(error.message);
  });

  return rootElement;
}
