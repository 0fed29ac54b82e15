# yaml-language-server: $schema=../../../schemas/test.schema.json
- name: After a working day an admin gives the second vote
  workflow: Write off invoice
  record: "1"
  now: 2026-03-27T11:00:00Z
  script:
    - { step: write-off, confirm: true, as: { role: manager } }
    - { step: write-off, after: 3d }
    - { step: write-off, confirm: true, as: { role: admin } }
  expect: { records: { invoices: { "1": { status: void } } } }

- name: Only those who signed up before the day are rejected
  workflow: Reject stale applicants
  given:
    customers:
      "1": { kyc_status: pending, signed_up_on: 2001-01-01 }
      "2": { kyc_status: pending, signed_up_on: 2001-01-02 }
  inputs: { before: 2001-01-02 }
  script: [{ step: reject, confirm: true }]
  expect: { records: { customers: { "1": { kyc_status: rejected }, "2": { kyc_status: pending } } } }

- name: The whole total can be refunded
  workflow: Refund within the total
  record: "9000"
  given: &order
    orders:
      "9000": { customer_id: 1, reference: T-1, total: 9, currency: EUR, status: paid, placed_on: 2026-01-05 }
  inputs: { amount: 9 }
  script: [{ step: refund, confirm: true }]
  expect: { created: { refunds: [{ amount: 9 }] } }

- name: More than that is refused
  workflow: Refund within the total
  record: "9000"
  given: *order
  inputs: { amount: 9.01 }
  expect: { path: [earlier, refund, refused], created: { refunds: [] } }
