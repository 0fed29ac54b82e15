# yaml-language-server: $schema=../../../schemas/test.schema.json
- name: A small refund goes ahead
  workflow: Refund part of an order
  record: "9000"
  as: { role: support }
  given: &order
    orders:
      "9000":
        { customer_id: 1, reference: T-1, total: 900, currency: EUR, status: paid, placed_on: 2026-01-05 }
  inputs: { amount: 50, reason: Damaged }
  expect: { created: { refunds: [{ amount: 50 }] } }

- name: A larger one needs a manager
  workflow: Refund part of an order
  record: "9000"
  as: { role: support }
  given: *order
  inputs: { amount: 500, reason: Damaged }
  script: [{ step: refund, confirm: true, approvers: 1 }]
  expect: { created: { refunds: [{ amount: 500 }] } }

- name: A large one needs two
  workflow: Refund part of an order
  record: "9000"
  as: { role: support }
  given: *order
  inputs: { amount: 500.01, reason: Damaged }
  script: [{ step: refund, confirm: true, approvers: 2 }]
  expect: { created: { refunds: [{ amount: 500.01 }] } }

- name: No refund exceeds the order
  workflow: Refund part of an order
  record: "9000"
  as: { role: support }
  given: *order
  inputs: { amount: 900.01, reason: Damaged }
  expect: { status: failed, created: { refunds: [] } }
