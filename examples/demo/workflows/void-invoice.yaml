# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Void invoice
description: Voids an open invoice and credits the customer, once two people have approved the rows.
collection: invoices
segments: [open]
inputs:
  reason: { type: string, required: true, description: Why the invoice is void }
triggers: { manual: true, mcp: true, fallbackInbox: finance }

steps:
  - { id: lines, type: query, title: Find the lines, relation: invoice_lines }

  - id: billed
    type: query
    title: Add them up
    relation: invoice_lines
    aggregate: { total: { sum: amount } }

  - id: void
    type: change
    title: Approve the void
    prompt: Void ${{ record.reference }} and credit ${{ steps.billed.total }}?
    require: record.status == "open"
    approval: { inbox: finance, roles: [manager, admin], count: 2 }
    writes:
      - { delete: invoice_lines, each: "${{ steps.lines.records }}", id: "${{ item.id }}" }
      - create: credit_notes
        as: note
        set:
          invoice_id: ${{ record.id }}
          amount: ${{ steps.billed.total }}
          reason: ${{ inputs.reason }}
      - { update: invoices, id: "${{ record.id }}", set: { status: void } }
      - update: customers
        id: ${{ record.customer_id }}
        increment: { balance: "${{ -steps.billed.total }}" }

  - id: voided
    type: end
    title: Invoice voided
    output:
      credited: ${{ steps.void.created.note.amount }}
      approvers: ${{ steps.void.approvers }}
