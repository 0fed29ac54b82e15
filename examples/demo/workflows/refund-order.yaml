# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Refund order
description: Refunds a paid order in full, once a person has confirmed it.
collection: orders
segments: [paid]
inputs:
  reason: { type: string, required: true, description: Why the customer is being refunded }
triggers: { manual: true, webhook: false, mcp: true, fallbackInbox: finance }

steps:
  - id: order
    type: get-data
    title: Read the order
    fields: [reference, total, currency]

  - id: customer
    type: load-related-record
    title: Find the customer
    relation: customer

  - id: refund
    type: update-data
    mode: confirm
    title: Confirm the refund
    prompt: >-
      Refund ${{ steps.order.total }} ${{ steps.order.currency }} to ${{ steps.customer.name }}
      for order ${{ steps.order.reference }}?
    set:
      status: refunded
      refund_reason: ${{ inputs.reason }}
    onDecline: declined

  - id: refunded
    type: end
    title: Order refunded
    output:
      refunded: true
      amount: ${{ steps.order.total }}
      currency: ${{ steps.order.currency }}

  - { id: declined, type: end, title: Refund declined, output: { refunded: false } }
