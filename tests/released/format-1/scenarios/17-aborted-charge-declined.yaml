# A refund is queued behind the charge. The charge is declined, so the refund is dropped unmade.
name: a cancel during a charge that then fails refunds nothing
stock: {CAFE: 5}
steps:
  - crash: {role: payments, at: after_call}
  - place: {id: A, payment_token: declined, lines: [{sku: CAFE, quantity: 2, unit_price: "24.90"}]}
  - cancel: A
expect:
  orders:
    A:
      status: cancelled
      reason: customer
      charges: 0
      refunds: 0
      events: [PedidoCriado, PedidoCancelado]
