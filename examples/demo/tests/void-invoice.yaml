# yaml-language-server: $schema=../../../schemas/test.schema.json
- name: Two approvers void an invoice
  workflow: Void invoice
  record: "1"
  as: { role: support }
  inputs: { reason: Billed twice }
  script:
    - { step: void, confirm: true, approvers: 2, as: { role: manager } }
  expect:
    created: { credit_notes: [{ invoice_id: 1, amount: 61.5 }] }
    records:
      invoices: { "1": { status: void } }
      invoice_lines: { "1": null, "2": null }
      customers: { "1": { balance: 0 } }

- name: The second approver can still decline
  workflow: Void invoice
  record: "1"
  as: { role: support }
  inputs: { reason: Billed twice }
  script:
    - { step: void, confirm: true }
    - { step: void, confirm: false }
  expect:
    status: aborted
    records: { invoices: { "1": { status: open } } }
