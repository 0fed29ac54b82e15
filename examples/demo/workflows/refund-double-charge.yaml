# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Refund double charge
description: Refunds an order that was charged twice. A large refund waits for approval.
collection: orders
segments: [paid]
triggers: { manual: true, webhook: false, mcp: true, fallbackInbox: finance }

steps:
  - id: refund
    type: trigger-action
    mode: auto
    title: Refund the order
    action: refund
    values: { reason: Charged twice }
    onDecline: declined

  - id: refunded
    type: end
    title: Order refunded
    output:
      refunded: true
      message: ${{ steps.refund.message }}

  - { id: declined, type: end, title: Refund declined, output: { refunded: false } }
