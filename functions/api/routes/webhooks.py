from functions.api.bodies.webhooks import NewWebhook
from functions.api.router import TOURNAMENT, Made, Router
from functions.api.views.view import Empty
from functions.api.views.webhooks import DeliveryList, DeliveryView, OwnedWebhook, WebhookList, WebhookView
from functions.services.context import ORGANIZER, Call
from functions.services.dependencies import Desk

route = Router("Webhooks", f"{TOURNAMENT}/webhooks")


@route("POST", "Add a webhook", ORGANIZER)
def add_webhook(desk: Desk, call: Call, new: NewWebhook) -> Made[OwnedWebhook]:
    """It gets the events from now on, signed with its `secret` as Standard Webhooks specifies."""
    answer = desk.webhooks.add(call, new.url, new.wanted())
    return Made(OwnedWebhook.of(answer.value), answer.is_new)


@route("GET", "List the webhooks", ORGANIZER)
def list_webhooks(desk: Desk, call: Call) -> WebhookList:
    return WebhookList(webhooks=[WebhookView.of(card) for card in desk.webhooks.cards(call)])


@route("DELETE /<webhook>", "Delete a webhook", ORGANIZER)
def delete_webhook(desk: Desk, call: Call, webhook: int) -> Empty:
    """Deliveries that are still waiting are dropped."""
    desk.webhooks.remove(call, webhook)
    return Empty()


@route("GET /<webhook>/deliveries", "List a webhook's latest tries, newest first", ORGANIZER)
def list_deliveries(desk: Desk, call: Call, webhook: int) -> DeliveryList:
    return DeliveryList(deliveries=[DeliveryView.of(each) for each in desk.webhooks.tries(call, webhook)])
