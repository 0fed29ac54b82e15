import { z } from 'zod';
import { operation } from '../operation.ts';

export const requestActionFileUpload = operation({
  name: 'requestActionFileUpload',
  summary: 'Get an address to upload a file to, for a form',
  method: 'POST',
  path: '/api/actions/uploads',
  access: { tool: 'requestActionFileUpload', scopes: ['mcp:action'] },
  input: z.strictObject({
    filename: z
      .string()
      .min(1)
      .max(255)
      .refine((name) => !/\p{Cc}/u.test(name), 'must not contain control characters')
      .refine((name) => !/(^|[\\/])\.{0,2}$/.test(name), 'must name a file, not a folder'),
    mimeType: z
      .string()
      .max(255)
      .regex(/^[\w.+-]+\/[\w.+-]+(; ?[\w-]+=[\w.+-]+)*$/, 'must be a media type, such as application/pdf'),
    sha256: z
      .string()
      .regex(/^([0-9a-fA-F]{64}|[A-Za-z0-9+/]{43}=)$/, 'must be a SHA-256 digest in hex or base64')
      .optional()
      .describe("The file's digest. If given, other content is refused"),
  }),
  output: z.object({
    uploadUrl: z.string(),
    method: z.literal('PUT'),
    headers: z.record(z.string(), z.string()),
    expiresInSeconds: z.number(),
    maxBytes: z.number(),
    fileHandle: z.string(),
  }),
  audit: { type: 'write', label: () => 'request a file upload' },
  listing: {
    title: 'Upload a file for a form',
    description:
      "Prepares the upload of a file for a file field of a workflow or an action, or of a CSV for a list. Send the file's raw bytes to uploadUrl " +
      'with the given method and headers, such as with curl -T; it needs no token and takes one file. Then give ' +
      "fileHandle as the field's value, within 45 minutes. Never put a file's content in a tool's arguments.",
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false },
  },
});
