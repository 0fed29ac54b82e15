import type { FastifyInstance } from 'fastify';
import type { Core } from '../../core.ts';
import { bareTypeOf, isShownInline } from '../../definition/file.ts';
import { openFile } from '../../operations/open-file.ts';
import { assertFromPerson } from './credentials.ts';

/** Whatever the bytes are, a browser takes them for the type that is named, and gives them no script and no origin. */
const CONFINEMENT = {
  'content-security-policy': "default-src 'none'; sandbox allow-downloads; frame-ancestors 'self'",
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
};

/** RFC 8187. */
function encodedName(name: string): string {
  return encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
}

export function routeFiles(app: FastifyInstance, core: Core): void {
  for (const owner of ['runs', 'approvals'] as const) {
    app.get<{ Params: { id: string; fileId: string } }>(
      `/api/${owner}/:id(^\\d{1,15}$)/files/:fileId`,
      async (request, reply) => {
        const { id, fileId } = request.params;
        const actor = await assertFromPerson(core, request);
        const file = await openFile(core, actor, { owner, id: Number(id), fileId });
        const isShown = isShownInline(file);

        return reply
          .headers(CONFINEMENT)
          .header(
            'content-disposition',
            `${isShown ? 'inline' : 'attachment'}; filename*=UTF-8''${encodedName(file.name)}`,
          )
          .type(isShown ? bareTypeOf(file) : 'application/octet-stream')
          .send(file.buffer);
      },
    );
  }
}
