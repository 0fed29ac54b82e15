import type { FastifyInstance } from 'fastify';
import type { Parts } from '../../core.ts';
import { receiveUpload } from '../../forms/receive.ts';
import { UPLOAD_PATH } from '../../forms/uploads.ts';

/** Needs a scope of its own: the body is left unread, whatever its content type. The signed address is the credential. */
export function routeUploads(
  app: FastifyInstance,
  core: Parts<'settings' | 'secret' | 'store' | 'activity' | 'now'>,
): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _body, done) => done(null));

  app.put<{ Params: { signedId: string } }>(`${UPLOAD_PATH}/:signedId`, async ({ params, headers, raw }) => {
    const announced = headers['content-length'];

    try {
      const { size, sha256 } = await receiveUpload(core, params.signedId, {
        length: announced === undefined ? undefined : Number(announced),
        chunks: raw.iterator({ destroyOnReturn: false }),
      });

      return { size, sha256 };
    } finally {
      // The rest of a refused body is discarded, because a sender that is cut off never reads the reason.
      raw.resume();
    }
  });
}
