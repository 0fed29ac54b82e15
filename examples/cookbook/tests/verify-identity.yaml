# yaml-language-server: $schema=../../../schemas/test.schema.json
- name: The verdict comes in time
  workflow: Verify identity
  record: "1"
  as: { role: support }
  script:
    - { step: ask, returns: { status: 202 } }
    - { step: verdict, after: 2d, returns: { data: { passed: true } } }
  expect: { path: [ask, verdict, save, done], output: verified }

- name: The customer is chased after three days
  workflow: Verify identity
  record: "1"
  as: { role: support }
  script:
    - { step: ask, returns: { status: 202 } }
    - { step: verdict, after: 3d }
    - { step: chase, returns: {} }
    - { step: verdict, returns: { data: { passed: false } } }
  expect: { path: [ask, verdict, chase, verdict, save, done], output: rejected }
