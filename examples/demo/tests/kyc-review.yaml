# yaml-language-server: $schema=../../../schemas/test.schema.json
- name: A risky customer is reviewed
  workflow: KYC review
  record: "1"
  as: { role: support, team: operations }
  given: { customers: { "1": { risk_score: 90, kyc_status: pending } } }
  script:
    - { step: review, answer: Approve }
  expect:
    path: [profile, risk, review, approve, approved]
    output: { decision: approved }
    records: { customers: { "1": { kyc_status: verified } } }

- name: A reviewer can reject
  workflow: KYC review
  record: "1"
  as: { role: support }
  script:
    - { step: review, answer: Reject }
  expect:
    records: { customers: { "1": { kyc_status: rejected } } }

- name: A low risk needs nobody
  workflow: KYC review
  record: "2"
  as: { role: support }
  expect:
    path: [profile, risk, approve, approved]
