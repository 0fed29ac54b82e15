# yaml-language-server: $schema=../../../schemas/test.schema.json
- name: A contract is stored and sent once legal has approved
  workflow: Sign contract
  as: { role: support }
  inputs: { name: Sample Coffee, email: sample@example.com, contract: contract.pdf }
  script:
    - { step: sign, confirm: true }
    - { step: copy, sends: { to: sample@example.com, attachments: [contract.pdf] }, returns: {} }
  expect: { created: { merchants: [{ name: Sample Coffee }] } }

- name: A picture is no contract
  workflow: Sign contract
  inputs: { name: Sample Coffee, email: sample@example.com, contract: { name: a.png, mimeType: image/png } }
  expect: { status: refused }

- name: Prices come from a spreadsheet
  workflow: Change prices
  as: { role: support }
  inputs:
    prices: |
      Plan;New price
      1;21,50
      3;1.250,00
  script: [{ step: reprice, confirm: true }]
  expect: { records: { plans: { "1": { price: 21.5 }, "3": { price: 1250 } } } }

- name: A statement goes to its customer
  workflow: Send statement
  record: "2"
  as: { role: support }
  inputs: { after: 2026-01-01, before: 2027-01-01 }
  script: [{ step: send, confirm: true, sends: { to: tom.whitaker@example.com }, returns: {} }]
