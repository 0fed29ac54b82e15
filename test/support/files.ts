/** A PDF of one page that says `text`, with bytes that no text encoding would leave alone. */
export function samplePdf(text = 'Sample contract'): Buffer {
  const page = `BT /F1 24 Tf 60 760 Td (${text}) Tj ET`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>',
    `<< /Length ${page.length} >>\nstream\n${page}\nendstream`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
  ].map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`);

  return Buffer.from(
    `%PDF-1.4\n%\xe2\xe3\x00\xff\r\n${objects.join('')}trailer << /Root 1 0 R >>\n%%EOF\n`,
    'latin1',
  );
}

/** Uploads over HTTP as this person or assistant, and gives the handle. */
export async function uploadAs(caller, content, filename = 'contract.pdf', mimeType = 'application/pdf') {
  const ticket = caller.call
    ? await caller.call('requestActionFileUpload', { filename, mimeType })
    : (await caller.post('/api/actions/uploads', { filename, mimeType })).body;
  await fetch(ticket.uploadUrl, { method: ticket.method, headers: ticket.headers, body: content });

  return ticket.fileHandle;
}

/** `owner` is `runs/7` or `approvals/3`. */
export function fetchFile(server, { token }, owner: string, fileHandle: string) {
  const id = fileHandle.split(/[:.]/)[1];

  return fetch(`${server.url}/api/${owner}/files/${id}`, {
    headers: token ? { authorization: `Bearer ${token}` } : {},
  });
}
