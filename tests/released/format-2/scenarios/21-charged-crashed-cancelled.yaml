# `charging` was committed before the call, so Payments knows that money may have moved.
name: a charge that was never recorded is still refunded
stock: {CAFE: 5}
steps:
  - crash: {role: payments, at: after_call}
  - place: {id: A, lines: [{sku: CAFE, quantity: 2, unit_price: "24.90"}]}
  - cancel: A
expect:
  orders:
    A: {status: cancelled, charges: 1, refunds: 1}
