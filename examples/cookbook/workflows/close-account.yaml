# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Close account
description: Closes the account at the card processor, anonymises the customer, and tells them.
collection: customers
triggers: { manual: true, mcp: true, fallbackInbox: reviews }

steps:
  - { id: contact, type: get-data, title: Read the customer, fields: [name, email, balance] }

  - id: owing
    type: condition
    title: Is anything owed?
    options:
      - { answer: Owing, when: steps.contact.balance > 0, next: refused }
      - { answer: Settled, next: close }

  - id: close
    type: http
    title: Close the account at the processor
    prompt: Close the account of ${{ steps.contact.name }}? This cannot be undone.
    require: record.balance <= 0
    connector: processor
    method: POST
    path: /accounts/${{ record.id }}/close
    idempotent: true
    retry: { times: 3, after: 30s }
    onError: recheck

  - id: anonymise
    type: update-data
    mode: auto
    title: Anonymise the customer
    require: record.balance <= 0
    set:
      name: Closed account
      email: closed-${{ record.id }}@example.invalid

  - id: tell
    type: email
    mode: auto
    title: Tell the customer
    to: ${{ steps.contact.email }}
    subject: Your account is closed
    text: Hello ${{ steps.contact.name }}, we have closed your account.

  - { id: closed, type: end, title: Account closed, output: { closed: true } }

  - id: recheck
    type: condition
    title: Is anything owed by now?
    options:
      - { answer: Owing, when: record.balance > 0, next: refused }
      - { answer: Settled, next: by-hand }

  - id: by-hand
    type: guideline
    title: Close the account by hand
    prompt: "Close it in the processor's dashboard, then go on. The call failed: ${{ steps.close.error }}"
    next: anonymise

  - { id: refused, type: end, title: Money is still owed, output: { closed: false } }
