/** A browser reads "." and ".." in a path as folders, however they are encoded. So such an id gets a "~" in front. */
export function idInPath(id: string): string {
  return id.replace(/^~*\.{1,2}$/, '~$&');
}

export function idFromPath(part: string): string {
  return part.replace(/^~(~*\.{1,2})$/, '$1');
}
