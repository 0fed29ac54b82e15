# yaml-language-server: $schema=../../../schemas/test.schema.json
- name: Both reviews agree
  workflow: Onboard merchant
  as: { role: support }
  inputs: &merchant
    name: Sample Coffee
    stores: [{ name: Harbour, city: Lisbon }, { name: Station, city: Braga }]
  script:
    - { step: finance, confirm: true }
    - { step: legal, confirm: true }
  expect:
    created:
      merchants: [{ name: Sample Coffee }]
      stores: [{ city: Lisbon }, { city: Braga }]

- name: Legal declines
  workflow: Onboard merchant
  as: { role: support }
  inputs: *merchant
  script:
    - { step: legal, confirm: false }
  expect:
    path: [reviews, legal, finance, rejected]

- name: Finance declines after legal has agreed
  workflow: Onboard merchant
  as: { role: support }
  inputs: *merchant
  script:
    - { step: legal, confirm: true }
    - { step: finance, confirm: false }
  expect:
    created: { merchants: [] }
