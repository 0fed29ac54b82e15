# Six back-office jobs on the Chinook sample database, by name.
Void an invoice:
  id: 00000000-0000-4000-8000-000000000001
  collection: Invoice
  segments: [open]
  steps:
    - { id: lines, type: query, relation: InvoiceLine }
    - { id: sum, type: query, relation: InvoiceLine, aggregate: { price: { sum: UnitPrice } } }
    - id: void
      type: change
      prompt: Void ${{ steps.lines.count }} lines worth ${{ steps.sum.price }}?
      writes:
        - { delete: InvoiceLine, each: "${{ steps.lines.records }}", id: "${{ item.InvoiceLineId }}" }
        - {
            create: CreditNote,
            as: note,
            set: { InvoiceId: "${{ record.InvoiceId }}", Amount: "${{ steps.sum.price }}" },
          }
        - {
            update: Customer,
            id: "${{ record.CustomerId }}",
            increment: { Balance: "${{ -steps.sum.price }}" },
          }
        - {
            update: Invoice,
            id: "${{ record.InvoiceId }}",
            set: { Status: "void, see ${{ created.note.CreditNoteId }}" },
          }
    - { id: done, type: end, output: "${{ steps.void.created.note.Amount }}" }

# On a request, so that one invoice can have several refunds under way.
Refund:
  collection: RefundRequest
  steps:
    - { id: request, type: get-data }
    - { id: bill, type: load-related-record, relation: Invoice }
    - { id: given, type: query, on: bill, relation: CreditNote, aggregate: { sum: { sum: Amount } } }
    - id: refund
      type: change
      on: bill
      assistantMayAnswer: true
      require: steps.given.sum + steps.request.Amount <= record.Total
      approval:
        inbox: payments
        roles: [manager]
        count: "${{ steps.request.Amount <= 5 ? 0 : steps.request.Amount <= 15 ? 1 : 2 }}"
      writes:
        - {
            create: CreditNote,
            set: { InvoiceId: "${{ record.InvoiceId }}", Amount: "${{ steps.request.Amount }}" },
          }
    - { id: done, type: end, output: "${{ steps.refund.approvers }}" }

Close an account:
  collection: Customer
  steps:
    - { id: before, type: get-data, fields: [Email] }
    - {
        id: owed,
        type: query,
        relation: Invoice,
        filter: { field: Status, operator: Equal, value: open },
        aggregate: { sum: { sum: Total } },
      }
    - id: settled
      type: condition
      options: [{ answer: owes, when: steps.owed.count > 0, next: refused }, { answer: clear }]
    - id: close
      type: http
      connector: service
      method: POST
      path: /accounts/${{ record.CustomerId }}/close
      require: steps.owed.count == 0
      idempotent: true
      retry: { times: 2, after: 1m }
      onError: by-hand
    - id: forget
      type: update-data
      mode: auto
      set: { FirstName: Closed, LastName: Account, Email: closed@example.com, Phone: null }
    - {
        id: tell,
        type: email,
        mode: auto,
        to: "${{ steps.before.Email }}",
        subject: Your account is closed,
        text: Goodbye.,
      }
    - { id: done, type: end, output: closed }
    - { id: refused, type: end, output: "owes ${{ steps.owed.sum }}" }
    - {
        id: by-hand,
        type: guideline,
        prompt: "${{ steps.close.error }} Close it there by hand.",
        next: forget,
      }

Onboard an artist:
  inputs:
    name: { type: string }
    albums: { type: list, of: { title: { type: string } } }
  steps:
    - { id: reviews, type: parallel, branches: [legal, money], next: create }
    - { id: legal, type: guideline, approval: { inbox: reviews }, next: create, onDecline: rejected }
    - { id: money, type: guideline, approval: { inbox: payments }, next: create, onDecline: rejected }
    - id: create
      type: change
      mode: auto
      writes:
        - { create: Artist, as: new, set: { Name: "${{ inputs.name }}" } }
        - {
            create: Album,
            each: "${{ inputs.albums }}",
            set: { Title: "${{ item.title }}", ArtistId: "${{ created.new.ArtistId }}" },
          }
    - { id: done, type: end, output: "${{ steps.create.created.new.ArtistId }}" }
    - { id: rejected, type: end, output: rejected }

Verify:
  collection: Customer
  steps:
    - {
        id: ask,
        type: http,
        connector: service,
        method: POST,
        path: /checks,
        body: { key: "${{ record.CustomerId }}" },
      }
    - { id: verdict, type: wait, event: verdict, key: "${{ record.CustomerId }}", due: 3d, onOverdue: chase }
    - id: note
      type: change
      mode: auto
      writes: [{ update: Customer, id: "${{ record.CustomerId }}", increment: { Checks: 1 } }]
    - { id: done, type: end, output: "${{ steps.verdict.data }}" }
    - {
        id: chase,
        type: email,
        mode: auto,
        to: "${{ record.Email }}",
        subject: Please verify,
        text: We still wait.,
        next: verdict,
      }

Hand over:
  collection: Employee
  inputs:
    successor: { type: record, collection: Employee }
  steps:
    - { id: theirs, type: query, relation: Customer }
    - {
        id: each,
        type: for-each,
        mode: confirm,
        prompt: "Hand over ${{ steps.theirs.count }} customers?",
        in: theirs,
        workflow: Reassign,
      }
    - { id: done, type: end, output: "${{ steps.each.outputs }}" }

Reassign:
  collection: Customer
  inputs:
    successor: { type: record, collection: Employee }
  steps:
    - { id: move, type: update-data, mode: auto, set: { SupportRepId: "${{ inputs.successor }}" } }
    - { id: done, type: end, output: "${{ record.CustomerId }}" }
