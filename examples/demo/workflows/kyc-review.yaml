# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: KYC review
description: Verifies a customer whose KYC status is pending. A high-risk customer waits for a person's decision.
collection: customers
segments: [unverified]
inputs:
  reason: { type: string, description: Why the review is being started }
triggers: { manual: true, webhook: false, mcp: true, fallbackInbox: reviews }

steps:
  - id: profile
    type: get-data
    title: Read the customer
    fields: [name, country, risk_score]

  - id: risk
    type: condition
    title: High risk?
    options:
      - { answer: High, when: steps.profile.risk_score > 70, next: review }
      - { answer: Low, next: approve }

  - id: review
    type: condition
    mode: manual
    title: Review the documents
    prompt: >-
      ${{ steps.profile.name }} (${{ steps.profile.country }}) has a risk score of
      ${{ steps.profile.risk_score }}. Check their identity document and proof of address, then decide.
    due: 2d
    options:
      - { answer: Approve, next: approve }
      - { answer: Reject, next: reject }

  - { id: approve, type: update-data, mode: auto, title: Mark as verified, set: { kyc_status: verified } }
  - { id: approved, type: end, title: Customer approved, output: { decision: approved } }

  - { id: reject, type: update-data, mode: auto, title: Mark as rejected, set: { kyc_status: rejected } }
  - { id: rejected, type: end, title: Customer rejected, output: { decision: rejected } }
