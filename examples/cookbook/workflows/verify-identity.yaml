# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Verify identity
description: Asks an outside service to check a customer, and waits for its verdict.
collection: customers
segments: [unverified]
triggers: { manual: true, mcp: true, fallbackInbox: reviews }

steps:
  - id: ask
    type: http
    mode: auto
    title: Ask for a check
    connector: identity
    method: POST
    path: /checks
    body: { reference: "${{ record.id }}", name: "${{ record.name }}" }
    idempotent: true
    retry: { times: 3, after: 30s }

  - id: verdict
    type: wait
    title: Wait for the verdict
    event: identity-checked
    key: ${{ record.id }}
    due: 3d
    onOverdue: chase

  - id: save
    type: update-data
    mode: auto
    title: Record the verdict
    set:
      kyc_status: "${{ steps.verdict.data.passed == true ? 'verified' : 'rejected' }}"

  - { id: done, type: end, title: Identity checked, output: "${{ record.kyc_status }}" }

  - id: chase
    type: email
    mode: auto
    title: Remind the customer
    to: ${{ record.email }}
    subject: Please finish your identity check
    text: Hello ${{ record.name }}, we are still waiting for your identity check.
    next: verdict
