from functions.api.bodies.webhooks import NewWebhook
from functions.api.router import TOURNAMENT, Made, Router
from functions.api.views.view import Empty
from functions.api.views.webhooks import DeliveryList, DeliveryView, OwnedWebhook, WebhookList, WebhookView
from functions.services.execution.context import ORGANIZER
from functions.services.webhooks import WebhookService

route = Router("Webhooks", f"{TOURNAMENT}/webhooks")


@route("POST", "Add a webhook", ORGANIZER)
def add_webhook(service: WebhookService, new: NewWebhook) -> Made[OwnedWebhook]:
    """It gets the events from now on, signed with its `secret` as Standard Webhooks specifies."""
    result = service.add(new.url, new.wanted())
    return Made(OwnedWebhook.of(result.value), result.is_new)


@route("GET", "List the webhooks", ORGANIZER)
def list_webhooks(service: WebhookService) -> WebhookList:
    return WebhookList(webhooks=[WebhookView.of(card) for card in service.cards()])


@route("DELETE /<webhook>", "Delete a webhook", ORGANIZER)
def delete_webhook(service: WebhookService, webhook: int) -> Empty:
    """Deliveries that are still waiting are dropped."""
    service.remove(webhook)
    return Empty()


@route("GET /<webhook>/deliveries", "List a webhook's latest tries, newest first", ORGANIZER)
def list_deliveries(service: WebhookService, webhook: int) -> DeliveryList:
    return DeliveryList(deliveries=[DeliveryView.of(each) for each in service.tries(webhook)])
