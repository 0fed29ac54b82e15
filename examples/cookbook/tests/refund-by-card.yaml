# yaml-language-server: $schema=../../../schemas/test.schema.json
- name: The provider pays out
  workflow: Refund by card
  record: "3"
  as: { role: support }
  script:
    - { step: refund, confirm: true, returns: { body: { id: re_1 } } }
    - { step: result, returns: { data: { data: { object: { status: succeeded } } } } }
  expect: { path: [refund, result, outcome, save, done], records: { orders: { "3": { status: refunded } } } }

- name: The refund fails at the provider
  workflow: Refund by card
  record: "3"
  as: { role: support }
  script:
    - { step: refund, confirm: true, returns: { body: { id: re_1 } } }
    - { step: result, returns: { data: { data: { object: { status: failed } } } } }
  expect: { output: failed, records: { orders: { "3": { status: paid } } } }
