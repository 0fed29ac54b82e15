import type { IncomingMessage } from 'node:http';
import { type ParsedUrlQueryInput, stringify } from 'node:querystring';
import { CountersignError } from '../../errors.ts';
import { UPLOAD_PATH } from '../../forms/uploads.ts';
import { CALLBACK_PATH } from '../../runs/callbacks/receive.ts';
import { replay } from './replay.ts';

function bytesOf({ body, headers, url = '' }: IncomingMessage & { body?: unknown }): Buffer {
  if (Buffer.isBuffer(body)) return body;

  // A file or a signed callback has to arrive byte for byte, which no parsed form of it gives back.
  if (body === undefined || [UPLOAD_PATH, CALLBACK_PATH].some((path) => url.includes(`${path}/`))) {
    throw new CountersignError(
      'unprocessable',
      "The host application has read this request's body already. Mount Countersign before its body parsers.",
    );
  }
  if (typeof body === 'string') return Buffer.from(body);

  const isForm = /^application\/x-www-form-urlencoded/i.test(headers['content-type'] ?? '');

  return Buffer.from(isForm ? stringify(body as ParsedUrlQueryInput) : JSON.stringify(body));
}

/** A host's body parser leaves the stream empty and its result in `body`. */
export function withUnreadBody(request: IncomingMessage): IncomingMessage {
  if (!request.readableEnded) return request;

  return replay(request, request.readableDidRead ? bytesOf(request) : Buffer.alloc(0));
}
