# Add these to countersign.yaml.
email: { url: "${SMTP_URL}", from: accounts@example.com }

connectors:
  processor: { type: http, url: "${PROCESSOR_URL}" }
  identity: { type: http, url: "${IDENTITY_URL}" }
  payments:
    type: http
    url: ${PAYMENTS_URL}/v1
    auth:
      type: oauth2
      tokenUrl: ${PAYMENTS_URL}/oauth/token
      clientId: countersign
      clientSecret: ${PAYMENTS_SECRET}
      scope: refunds

webhooks:
  payments:
    verify: stripe
    secret: ${PAYMENTS_WEBHOOK_SECRET}
    runAs: bot@example.com
    routes:
      - when: body.type == "refund.updated" && body.data.object.status in ["succeeded", "failed"]
        event: refund-result
        key: body.data.object.id
