const JSON_TYPE = 'application/json';
const STREAM_TYPE = 'text/event-stream';

/** The SDK refuses a request that does not name both. */
export const ACCEPT_BOTH = `${JSON_TYPE}, ${STREAM_TYPE}`;

/** A stream goes only to a client that names it, or takes nothing else (RFC 9110 §12.5.1). */
export function formatFor(accept: string | undefined): 'stream' | 'json' | undefined {
  const ranges = (accept?.trim() || '*/*').toLowerCase().split(',');
  const isWanted = new Map(
    ranges.map((range) => [range.split(';')[0]?.trim(), !/;\s*q=0(\.0*)?\s*(;|$)/.test(range)]),
  );
  const accepts = (type: string): boolean | undefined =>
    isWanted.get(type) ?? isWanted.get(type.replace(/\/.*/, '/*')) ?? isWanted.get('*/*');

  if (isWanted.get(STREAM_TYPE)) return 'stream';
  if (accepts(JSON_TYPE)) return 'json';

  return accepts(STREAM_TYPE) ? 'stream' : undefined;
}

/** The answers in one of the SDK's streams, which puts each message on one line. Notifications are left out. */
export async function asJson(response: Response, isBatch: boolean): Promise<Response> {
  if (!response.headers.get('content-type')?.startsWith(STREAM_TYPE)) return response;

  const answers = (await response.text())
    .split('\n')
    .filter((line) => line.startsWith('data: {'))
    .map((line) => JSON.parse(line.slice('data: '.length)))
    .filter((message) => !('method' in message));
  if (answers.length === 0) throw new Error('The exchange ended without an answer');

  return Response.json(isBatch ? answers : answers[0], { status: response.status });
}
