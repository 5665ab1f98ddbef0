"""What must be true of each step: what it says and sends, against what the customer ordered and the facts then."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from chassis import Given, Poll, ProviderCall, Step, key_safe
from contracts import events as e
from contracts.values import Line, Pick, Reason, parcel_id
from logistics.sandbox import tracking_code
from orders.handlers import Cancel, Deadline
from orders.settings import OrdersSettings
from payments.calls import Charge, CheckRefund, Confirm, Refund
from payments.failed_refunds import objection, paid_by_operator
from payments.pending import Webhook
from payments.provider import (
    ChargedBack,
    Declined,
    Disputed,
    Movement,
    PaidByOtherMeans,
    Pending,
    Refunded,
    RefundFailed,
    RefundPending,
    StillProcessing,
)
from payments.sandbox import WITH_REFERENCE
from payments.tables import Payment
from shop.account import units

DEADLINE_SECONDS = OrdersSettings.model_construct().order_deadline

# Each of these events says that its role's row has just reached this status.
ANNOUNCES: dict[type, tuple[str, str]] = {
    e.PedidoCriado: ("orders", "pending"),
    e.PedidoConfirmado: ("orders", "confirmed"),
    e.PedidoCancelado: ("orders", "cancelled"),
    e.PagamentoPendente: ("payments", "awaiting"),
    e.EstornoRecusado: ("payments", "refund_failed"),
    e.PagamentoAprovado: ("payments", "charged"),
    e.PagamentoRecusado: ("payments", "declined"),
    e.PagamentoEstornado: ("payments", "refunded"),
    e.EstoqueReservado: ("inventory", "reserved"),
    e.EstoqueIndisponivel: ("inventory", "refused"),
    e.EstoqueLiberado: ("inventory", "released"),
    e.EntregaAgendada: ("logistics", "booked"),
    e.EntregaRecusada: ("logistics", "refused"),
    e.EntregaCancelada: ("logistics", "freed"),
    e.EntregaDespachada: ("logistics", "dispatched"),
    e.VolumeDespachado: ("parcels", "sent"),
}
ANNOUNCED_AS = {"disputed": "refund_failed", "charged_back": "refunded"}  # A field of the event tells them apart.
REFUND_PARKED = ("refund_failed", "disputed")
FORWARD = (Confirm, e.PagamentoPendente, e.PagamentoAprovado, e.PagamentoRecusado)
NOT_YET = (Pending, StillProcessing, RefundPending)  # Only these answers make the next poll wait.
REASONS: dict[type, Reason] = {
    Cancel: Reason.CUSTOMER,
    Deadline: Reason.TIMEOUT,
    e.PagamentoRecusado: Reason.PAYMENT_DECLINED,
    e.EstoqueIndisponivel: Reason.OUT_OF_STOCK,
    e.EntregaRecusada: Reason.NO_DELIVERY_SLOT,
}


def changes_are_announced(step: Step) -> Iterator[str]:
    before, after = (getattr(row, "status", "") for row in (step.before, step.after))
    fails_again = step.role == "payments" and step.after.failed_refunds > step.before.failed_refunds
    reached = (after != before or fails_again) and (
        ANNOUNCED_AS.get(after, after) if step.role == "payments" else after
    )
    for kind, (role, status) in ANNOUNCES.items():
        said = any(type(output) is kind for output in step.outputs)
        if said != (step.role == role and reached == status):
            did = f"emitted {kind.__name__}, but no row of {role} became {status}"
            yield _about(step, did if said else f"made its row {status}, but emitted no {kind.__name__}")


def events_match_the_order(step: Step) -> Iterator[str]:
    for event in step.outputs:
        if type(event) in e.EVENTS.values():
            yield from (
                _about(step, f"emitted {type(event).__name__} with {x}") for x in _wrong(step.given, vars(event))
            )
    if step.role == "orders":
        order = step.after
        stored = {
            name: getattr(order, name) for name in ("customer", "region", "currency", "total", "lines", "deadline")
        }
        yield from (_about(step, f"stored {x}") for x in _wrong(step.given, stored))
        decided = step.now if step.before.status == "pending" != order.status else step.before.decided_at
        expected = step.given.at, decided, step.given.request.fingerprint()
        if (order.placed_at, order.decided_at, order.fingerprint) != expected:
            yield _about(step, "stored a wrong time or fingerprint")


def providers_get_the_order(call: ProviderCall) -> Iterator[str]:
    fields = {**call.arguments, **(vars(call.arguments["contents"]) if "contents" in call.arguments else {})}
    if not call.given.request.total() and call.role == "payments":
        yield f"order {call.given.id} is free, but the provider received a {call.method}"
    if not fields.get("key", "").isascii():
        yield f"for order {call.given.id}, the provider of {call.role} received a key that no HTTP header can hold"
    for fault in _wrong(call.given, fields):
        yield f"for order {call.given.id}, the provider of {call.role} received a {call.method} with {fault}"


def cancellations_have_their_reason(step: Step) -> Iterator[str]:
    if step.role != "orders":
        return
    before, after, cause = step.before, step.after, step.input
    expected = Reason.TIMEOUT if getattr(cause, "cause", "") == "expired" else REASONS.get(type(cause))
    if before.status != "pending":
        if (before.status, after.status) != ("confirmed", "shipped") and before.status not in ("new", after.status):
            yield _about(step, f"made it {after.status} when it was {before.status} already")
        expected = before.reason
    elif expected is None and after.status == "cancelled":  # An added role's refusal, which may give any reason.
        expected = after.reason if type(cause) not in e.EVENTS.values() else None
    if after.reason != expected or (after.status == "cancelled") != bool(expected):
        yield _about(step, f"left it {after.status} with the reason {after.reason}, and the reason is {expected}")
    if any(isinstance(event, e.PedidoCancelado) and event.reason != expected for event in step.outputs):
        yield _about(step, f"emitted PedidoCancelado with another reason than {expected}")


def payments_answer_to_the_facts(step: Step) -> Iterator[str]:
    if step.role != "payments":
        return
    late = step.now >= deadline_of(step.given)
    bad_card = isinstance(step.input, Declined) and step.given.request.payment_token in ("declined", *WITH_REFERENCE)
    for event in step.outputs:
        if isinstance(event, e.PagamentoRecusado) and not (late if event.cause == "expired" else bad_card):
            yield _about(step, f"refused the payment as {event.cause}, which it was not")
        if isinstance(event, e.PagamentoRecusado) and (event.cause == "expired") != (step.before.status == "queued"):
            yield _about(step, f"refused a payment that was {step.before.status} as {event.cause}")
    if late and (step.before.status, step.after.status) == ("queued", "charging"):
        yield _about(step, "began a charge after the deadline")
    can_charge = step.after.status in ("new", "queued", "charging", "awaiting", "charged")
    if isinstance(step.input, e.PedidoCancelado) and can_charge:
        yield _about(step, f"left the payment {step.after.status}, so the customer may be charged after cancelling")


def payments_keep_the_answers(step: Step) -> Iterator[str]:
    if step.role != "payments":
        return
    before, after, answer = step.before, step.after, step.input
    waits = isinstance(answer, NOT_YET) and before.status != "aborting"
    wait = min(max((step.now - (before.waiting_since or step.now)) / 10, timedelta(seconds=2)), timedelta(minutes=10))
    last_poll = deadline_of(step.given) - timedelta(seconds=10) - step.now
    wait = min(wait, last_poll) if isinstance(answer, Pending) and last_poll > timedelta() else wait
    debt = _debt_after(before, answer)
    fails = debt.pop("fails")
    is_recheck = isinstance(answer, Webhook) and before.reference and before.status == "refunded" and not before.calls
    right = {
        **debt,
        "waiting_since": None if is_recheck else before.waiting_since or (step.now if waits else None),
        "reference": getattr(answer, "reference", None) or before.reference,
        "failed_refunds": before.failed_refunds + fails,
    } | ({"next_action": answer.next_action} if isinstance(answer, Pending) and after.status == "awaiting" else {})
    yield from (_about(step, f"stored a wrong {name}") for name in right if getattr(after, name) != right[name])
    right["attempt"], right["error"] = before.failed_refunds + 1, getattr(answer, "error", None)
    right["disputed"], right["charged_back"] = isinstance(answer, Disputed), after.status == "charged_back"
    attempt = f"/{after.failed_refunds + 1}" if after.failed_refunds else ""
    for output in step.outputs:
        right["key"] = f"{key_safe(step.given.id)}/{'charge' if isinstance(output, Charge) else 'refund' + attempt}"
        for name, value in vars(output).items():
            if name in right and (value or None) != (right[name] or None):
                yield _about(step, f"gave {type(output).__name__} a wrong {name}")
        if isinstance(output, Poll) and output is not answer and output._delay != (wait if waits else timedelta()):
            yield _about(step, f"asked {type(output).__name__} after {output._delay}")
        if isinstance(output, Refund) and bool(output._error) != (after.status in REFUND_PARKED):
            yield _about(step, "parked a refund that had not failed, or did not park one that had")
    can_change = _refund_can_fail(before) or (
        before.reference and before.status in ("awaiting", "voiding", "refunding")
    )
    if isinstance(answer, Webhook) and bool(step.outputs) != bool(can_change):
        yield _about(step, "did not ask the provider exactly when the payment could have changed")
    if before.status in ("aborting", "voiding") and any(isinstance(output, FORWARD) for output in step.outputs):
        yield _about(step, "went on with a payment that was cancelled")
    if before.status == "refunded" != after.status and not fails:
        yield _about(step, "took back a refund that had not failed, so it will be announced twice under one id")
    if after.status == "aborting" and after.reference:
        yield _about(step, "did not void a payment that it could have")


def _debt_after(before: Payment, answer: object) -> dict[str, Any]:
    """What the row must say of the debt after this answer, and whether the answer fails the refund."""
    owed, paid, on_word, fails = before.owed, before.paid_by_other_means, before.refunded_by_operator, False
    match answer:
        case PaidByOtherMeans(amount):
            owed, paid = owed and owed - amount, (paid or 0) + amount
        case Refunded() | RefundPending():
            on_word = isinstance(answer, Refunded) and before.status in REFUND_PARKED
        case RefundFailed(owed=rest, by_hand=False) if on_word:
            if rest is not None:
                owed, paid, on_word = Decimal(0), rest, False
        case RefundFailed(owed=rest) | Disputed(owed=rest) if isinstance(answer, RefundFailed) or not on_word:
            owed, on_word = rest and max(rest - (paid or 0), Decimal(0)), False
            fails = owed != 0 or (isinstance(answer, RefundFailed) and not paid)
    return {"owed": owed, "paid_by_other_means": paid, "refunded_by_operator": on_word, "fails": fails}


def _refund_can_fail(payment: Payment) -> bool:
    """At the provider, and in a way that its answer would show."""
    paid = payment.paid_by_other_means
    is_at_provider = not payment.refunded_by_operator and (not paid or (payment.owed == 0 and paid < payment.amount))
    return payment.status == "refunded" and bool(payment.reference) and is_at_provider


def refunds_are_rechecked(step: Step) -> Iterator[str]:
    """A lost webhook may hide a failed refund for two minutes in its first hour, and after that for a day."""
    if step.role != "payments" or not isinstance(step.input, Refunded | RefundFailed | Disputed | PaidByOtherMeans):
        return
    if _refund_can_fail(after := step.after):
        age = (
            step.now - step.before.refunded_at if step.before.refunded_at and step.before.status == "refunded" else None
        )
        patience = timedelta(days=1) if age and age >= timedelta(hours=1) else timedelta(minutes=2)
        is_final = (age or timedelta()) >= getattr(step.input, "can_fail_for", timedelta(days=30))
        if is_final and after.recheck_at:
            yield _about(step, "planned to ask about a refund that can no longer fail")
        if not (is_final or (after.recheck_at and step.now < after.recheck_at <= step.now + patience)):
            yield _about(step, "did not plan to ask in time whether the refund still stands")


def refunds_end_on_what_is_known(step: Step) -> Iterator[str]:
    """The provider is asked about a refund exactly when its answer could add to an operator's."""
    if step.role != "payments":
        return
    before, after, answer = step.before, step.after, step.input
    if isinstance(answer, Refunded) and before.status in REFUND_PARKED:
        status, asks = "refunded", bool(before.reference) and before.owed is not None
        if after.refunded_at or after.recheck_at:
            yield _about(step, "kept the times of a refund that has failed")
    elif isinstance(answer, PaidByOtherMeans):
        status, asks = "refunded" if answer.amount >= before.most_owed else before.status, False
    elif isinstance(answer, RefundPending):
        status, asks = "refunded" if before.status == "refunded" else "refunding", True
    elif isinstance(answer, ChargedBack):
        asks = before.status not in REFUND_PARKED or before.owed is not None
        status = ("refunding" if before.status in REFUND_PARKED else before.status) if asks else "charged_back"
    elif isinstance(answer, CheckRefund):
        on_word = before.status == "refunded" and before.paid_by_other_means and not before.refunded_by_operator
        status, asks = before.status, _refund_can_fail(before) if on_word else before.status != "charged_back"
    elif isinstance(answer, Disputed) and after.owed == 0 and not before.refunded_by_operator:
        status, asks = "refunded" if before.status == "refunded" or after.paid_by_other_means else "charged_back", False
    else:
        return
    if after.status != status:
        yield _about(step, f"left the payment {after.status}, and not {status}")
    if asks != any(isinstance(output, CheckRefund) for output in step.outputs):
        yield _about(step, "did not ask the provider" if asks else "asked the provider what it cannot know")


def operators_can_record_what_can_be_true(step: Step) -> Iterator[str]:
    """While a refund is due, the amounts at each limit are accepted, and those just beyond it are refused."""
    payment = step.after
    if step.role != "payments" or payment.status not in ("refunding", *REFUND_PARKED) or payment.most_owed <= 0:
        return
    most, cent = payment.most_owed, Decimal(1).scaleb(payment.most_owed.as_tuple().exponent)
    right = [PaidByOtherMeans(most), RefundFailed(owed=cent), Disputed(owed=payment.amount)]
    wrong: list[object] = [PaidByOtherMeans(amount) for amount in (Decimal(0), cent / 2, most + cent)]
    wrong += [RefundFailed(owed=Decimal(0)), Disputed(owed=payment.amount + cent)]
    if cent < most:  # A part, which is safe only once the provider will not refund it too.
        (right if payment.status in REFUND_PARKED else wrong).append(PaidByOtherMeans(cent))
    yield from (_about(step, f"would then refuse {each}") for each in right if objection(each, payment))
    yield from (_about(step, f"would then accept {each}") for each in wrong if not objection(each, payment))
    if f"{most:f}" not in str(objection(PaidByOtherMeans(most + cent), payment)):
        yield _about(step, "would not tell an operator the most that can be owed")
    if PaidByOtherMeans(cent) in wrong and "RefundFailed" not in str(objection(wrong[-1], payment)).split():
        yield _about(step, "would not tell an operator which answer must come before a part")


def operators_payments_are_shown(step: Step) -> Iterator[str]:
    """On an operator's word, all counts as paid that the provider has not refunded. Say that it has refunded half."""
    if step.role != "payments":
        return
    payment, id_, half = step.after, step.given.id, step.after.amount / 2
    records = [
        Movement("charge", id_, "charge", payment.amount, payment.currency),
        Movement("refund", id_, "refund", half, payment.currency),
    ]
    paid = max(payment.paid_by_other_means or 0, half if payment.refunded_by_operator else 0)
    if paid_by_operator(payment, records) != (paid, payment.currency):
        yield _about(step, "would show a wrong amount as paid by an operator")


def stock_answers_to_the_facts(step: Step) -> Iterator[str]:
    for event in step.outputs:
        if isinstance(event, e.EstoqueReservado | e.EstoqueIndisponivel):
            shelves, wanted = step.shared_before, units(step.given.request.lines)
            missing = {sku for sku, n in wanted.items() if sku not in shelves or shelves[sku].available < n}
            if sorted(getattr(event, "skus", ())) != sorted(missing) or (
                isinstance(event, e.EstoqueIndisponivel) > bool(missing)
            ):
                yield _about(step, f"emitted {type(event).__name__} when the SKUs missing were {sorted(missing)}")


def slots_answer_to_the_facts(step: Step) -> Iterator[str]:
    if step.role != "logistics":
        return
    name, emitted = step.given.request.region, set(map(type, step.outputs))
    before, after = step.shared_before.get(name), step.shared_after.get(name)
    if emitted & {e.EntregaAgendada, e.EntregaRecusada} and (e.EntregaRecusada in emitted) != bool(
        before and before.available < 1
    ):
        left = before.available if before else "no limit"
        yield _about(step, f"{'refused' if e.EntregaRecusada in emitted else 'booked'} a slot when {name} had {left}")
    taken = (e.EntregaAgendada in emitted) - (e.EntregaCancelada in emitted)
    if (
        name in step.given.supplies["logistics"]
        and (before.available - after.available if before and after else 0) != taken
    ):
        yield _about(step, f"did not change the slots of {name} by {-taken}")


def deadline_of(given: Given) -> datetime:
    return given.at + timedelta(seconds=given.request.deadline_seconds or DEADLINE_SECONDS)


def _wrong(given: Given, fields: Mapping[str, Any]) -> Iterator[str]:
    """A field means the same in every event, row and provider call, so one table of right values serves all."""
    order, shelves = given.request, given.supplies["inventory"]
    warehouse_of = {line.sku: shelves[line.sku].warehouse for line in order.lines if line.sku in shelves}
    right = {
        **dict.fromkeys(("total", "amount"), order.total()),
        **dict.fromkeys(("payment_token", "token"), order.payment_token),
        **{name: getattr(order, name) for name in ("customer", "region", "currency")},
        "order": given.id,
        "deadline": deadline_of(given),
        "parcels": len(set(warehouse_of.values())),
        "tracking": tracking_code(parcel_id(key_safe(given.id), fields.get("number", 0))),
    }
    for name, value in fields.items():
        if name in right and value != right[name]:
            yield f"another {name}" if "token" in name else f"{name} {value} instead of {right[name]}"
    if "lines" in fields:
        lines, only = fields["lines"], fields.get("warehouse")
        ordered = [line for line in order.lines if only is None or warehouse_of.get(line.sku) == only]
        priced = [(x.sku, x.quantity, x.unit_price) for x in lines if isinstance(x, Line)]
        if units(lines) != units(ordered):
            yield f"the units {_listed(units(lines))} instead of {_listed(units(ordered))}"
        elif priced and priced != [(x.sku, x.quantity, x.unit_price) for x in ordered]:
            yield "other lines or prices than were ordered"
        elif any(isinstance(x, Pick) and x.warehouse != warehouse_of.get(x.sku) for x in lines):
            yield "a SKU in the wrong warehouse"


def _about(step: Step, what: str) -> str:
    return f"for order {step.given.id}, {step.role} got {type(step.input).__name__} and {what}"


def _listed(counts: dict[str, int]) -> str:
    return " and ".join(f"{count} x {sku}" for sku, count in counts.items()) or "none"
