sources:
  github: # the webhook's URL is /api/ingestion/sources/github
    description: Repository events
    webhook: {verify: github, secret: "${WEIR_SECRET_GITHUB}"}
    headers: {event: X-GitHub-Event}
    key: repository.full_name
    steps:
      - drop-if: event = "ping"
      - set:
          repository: repository.full_name
          sender: sender.login
      - mask: [pusher.email, commits.author.email, head_commit.author.email]

  stripe:
    description: Payment events
    webhook: {verify: stripe, secret: "${WEIR_SECRET_STRIPE}"}
    key: data.object.id
    time: created
    steps:
      - drop-if: livemode = false
      - cast: {created: {type: timestamp, format: epoch-s}}
      - remove: [data.object.billing_details, data.object.receipt_email]
