import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import { boundKey } from '../access/encryption.ts';
import { CountersignError } from '../errors.ts';

/** What comes before the 32 bytes of an Ed25519 key in PKCS #8. */
const KEY_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');
/** Part of the published format. The signature covers every byte after this line. */
const FIRST_LINE = /^\{"signature":"([0-9a-f]{128})",\n$/;

/** It follows from the project's secret, so there is no second one to keep. */
function privateKeyOf(secret: Buffer): KeyObject {
  return createPrivateKey({
    key: Buffer.concat([KEY_PREFIX, boundKey(secret, 'evidence')]),
    format: 'der',
    type: 'pkcs8',
  });
}

export function publicKeyOf(secret: Buffer): string {
  return createPublicKey(privateKeyOf(secret)).export({ format: 'pem', type: 'spki' }).toString();
}

/** The bytes are signed and not their meaning, so a verifier needs no canonical form of JSON. */
export function signEvidence(secret: Buffer, evidence: object): string {
  const signed = `"evidence":${JSON.stringify(evidence, null, 2)}}\n`;

  return `{"signature":"${sign(null, Buffer.from(signed), privateKeyOf(secret)).toString('hex')}",\n${signed}`;
}

function readPublicKey(pem: string): KeyObject {
  const refusal = 'The key file holds no Ed25519 public key. `countersign audit key` prints one.';

  try {
    const key = createPublicKey(pem);
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch (cause) {
    throw new CountersignError('invalid_input', refusal, { cause });
  }

  throw new CountersignError('invalid_input', refusal);
}

/** Why the file is not as the key's holder signed it, if it is not. */
export function whyNotGenuine(file: Buffer, publicKeyPem: string): string | undefined {
  const key = readPublicKey(publicKeyPem);
  const start = file.indexOf('\n') + 1;
  const [, signature] = FIRST_LINE.exec(file.subarray(0, start).toString('latin1')) ?? [];
  if (signature === undefined)
    return 'The file does not begin with a signature. It is no evidence, or it has been reformatted.';

  return verify(null, file.subarray(start), key, Buffer.from(signature, 'hex'))
    ? undefined
    : 'The file has been altered, or was signed with another key.';
}
