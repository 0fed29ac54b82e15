# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Refund part of an order
description: Up to 50 goes ahead, up to 500 needs one manager, and more needs two.
collection: orders
segments: [paid]
inputs:
  amount: { type: number, required: true }
  reason: { type: string, required: true }
triggers: { manual: true, mcp: true, fallbackInbox: finance }

steps:
  - id: earlier
    type: query
    title: Add up earlier refunds
    relation: refunds
    aggregate: { total: { sum: amount } }

  - id: refund
    type: change
    title: Approve the refund
    prompt: >-
      Refund ${{ inputs.amount }} of ${{ record.total }} ${{ record.currency }}?
      Refunded so far: ${{ steps.earlier.total }}.
    require: >-
      record.status == "paid" && inputs.amount > 0 &&
      steps.earlier.total + inputs.amount <= record.total
    approval:
      inbox: finance
      roles: [manager, admin]
      count: "${{ steps.earlier.total + inputs.amount > 500 ? 2 : steps.earlier.total + inputs.amount > 50 ? 1 : 0 }}"
    writes:
      - create: refunds
        set:
          order_id: ${{ record.id }}
          amount: ${{ inputs.amount }}
          reason: ${{ inputs.reason }}
          paid_on: ${{ string(now).substring(0, 10) }}

  - { id: refunded, type: end, title: Refund recorded }
