# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Refund within the total
description: Records a refund, unless more would be refunded than was paid.
collection: orders
inputs:
  amount: { type: number, required: true, min: 0.01, decimals: 2 }
triggers: { manual: true, mcp: true, fallbackInbox: finance }
steps:
  - { id: earlier, type: query, relation: refunds, aggregate: { total: { sum: amount } } }

  - id: refund
    type: change
    require:
      that: steps.earlier.total + inputs.amount <= record.total
      message: Only ${{ format(record.total - steps.earlier.total, record.currency) }} is left to refund.
      otherwise: refused
    writes:
      - create: refunds
        set:
          order_id: ${{ record.id }}
          amount: ${{ inputs.amount }}
          reason: Goodwill
          paid_on: ${{ format(now, "yyyy-MM-dd") }}

  - { id: refunded, type: end }
  - { id: refused, type: end, title: Refused }
