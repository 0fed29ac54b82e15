# yaml-language-server: $schema=../../../schemas/workflow.schema.json
name: Request a document
description: Emails a customer to ask for a document that is missing. The assistant may say which one.
collection: customers
triggers: { manual: true, mcp: true, fallbackInbox: reviews }

steps:
  - id: which
    type: guideline
    title: Which document is missing?
    assistantMayAnswer: true
    form:
      document: { label: Document, required: true, enum: [identity document, proof of address] }

  - id: email
    type: mcp-server
    mode: auto
    title: Email the customer
    connector: mailer
    tool: send_email
    arguments:
      to: ${{ record.email }}
      subject: We need your ${{ steps.which.document }}
      body: Hello ${{ record.name }}, please reply with your ${{ steps.which.document }}.

  - id: requested
    type: end
    title: Document requested
    output:
      mailer: ${{ steps.email.text }}
