# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Refund by card
description: Has the payment provider refund an order, and records what it reports.
collection: orders
triggers: { manual: true, mcp: true, fallbackInbox: reviews }

steps:
  - id: refund
    type: http
    title: Refund the payment
    require: record.status == "paid"
    connector: payments
    method: POST
    path: /refunds
    encoding: form
    body:
      amount: ${{ int(record.total * 100) }}
      metadata: { order: "${{ record.reference }}" }
    idempotent: true
    retry: { times: 3, after: 30s }

  - id: result
    type: wait
    title: Wait for the provider
    event: refund-result
    key: ${{ steps.refund.body.id }}

  - id: outcome
    type: condition
    title: Was it paid out?
    options:
      - { answer: Paid out, when: steps.result.data.data.object.status == "succeeded", next: save }
      - { answer: Failed, when: "true", next: failed }

  - { id: save, type: update-data, mode: auto, title: Mark as refunded, set: { status: refunded } }

  - { id: done, type: end, title: Order refunded, output: refunded }

  - { id: failed, type: end, title: The refund failed, output: failed }
