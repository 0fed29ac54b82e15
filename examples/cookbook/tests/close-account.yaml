# yaml-language-server: $schema=../../../schemas/test.schema.json
- name: An account that owes money stays open
  workflow: Close account
  record: "1"
  as: { role: support }
  expect: { path: [contact, owing, refused], output: { closed: false } }

- name: The processor answers at the third try
  workflow: Close account
  record: "1"
  as: { role: support }
  given: &settled { customers: { "1": { balance: 0, email: sample@example.com } } }
  script:
    - { step: close, confirm: true }
    - { step: close, returns: { status: 503 } }
    - { step: close, returns: { status: 503 } }
    - { step: close, sends: { path: /accounts/1/close }, returns: { status: 200 } }
    - { step: tell, sends: { to: [sample@example.com] }, returns: {} }
  expect:
    path: [contact, owing, close, anonymise, tell, closed]
    records: { customers: { "1": { name: Closed account } } }

- name: A person takes over if the processor stays down
  workflow: Close account
  record: "1"
  as: { role: support }
  given: *settled
  script:
    - { step: close, confirm: true, fails: The processor is down }
    - { step: by-hand, confirm: true }
    - { step: tell, returns: {} }
  expect:
    path: [contact, owing, close, recheck, by-hand, anonymise, tell, closed]

- name: An account that comes to owe money meanwhile stays open
  workflow: Close account
  record: "1"
  as: { role: support }
  given: *settled
  script:
    - { step: close, given: { customers: { "1": { balance: 5 } } }, confirm: true }
  expect:
    path: [contact, owing, close, recheck, refused]
