/**
 * A browser reads "." and ".." in a path as folders, however they are encoded, and a blank id leaves no part at all.
 * So such an id gets a "~" in front.
 */
export function idInPath(id: string): string {
  return id.replace(/^~*\.{0,2}$/, '~$&');
}

export function idFromPath(part: string): string {
  return part.replace(/^~(~*\.{0,2})$/, '$1');
}
