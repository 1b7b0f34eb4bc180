"""Adding, listing and removing webhooks."""

from dataclasses import dataclass, field, replace

from core.refusals import InvalidField
from functions.services.execution.result import ServiceResult
from functions.services.execution.service import Service, nothing
from functions.storage import keys
from functions.storage.delivery_log import Try, log_of, logs_of
from functions.storage.receipts import WriteResult
from functions.storage.subscriptions import Webhook
from functions.storage.unit_of_work import UnitOfWork
from infra.store.port import Delete
from infra.webhooks.addresses import UnfitUrl


@dataclass(frozen=True, slots=True)
class WebhookWithSecret:
    webhook: Webhook
    is_disabled: bool
    secret: str = field(repr=False)


class WebhookService(Service):
    def add(self, url: str, types: tuple[str, ...] | None) -> ServiceResult[WebhookWithSecret]:
        def decide(uow: UnitOfWork) -> WriteResult:
            subscriptions = uow.root.subscriptions.adding(url, types, uow.now)
            try:
                self.deps.sender.check(url)
            except UnfitUrl as unfit:
                raise InvalidField("url", str(unfit)) from None
            uow.root = replace(uow.root, subscriptions=subscriptions)
            return WriteResult(id=subscriptions.last_id)

        def show(uow: UnitOfWork, done: WriteResult) -> WebhookWithSecret:
            return self._card(uow, done.id)

        return self.change(decide, show)

    def cards(self) -> list[WebhookWithSecret]:
        return self.read(lambda uow: [self._card(uow, id) for id in logs_of(uow)]).value

    def remove(self, id: int) -> None:
        def decide(uow: UnitOfWork) -> None:
            uow.root = replace(uow.root, subscriptions=uow.root.subscriptions.without(id))
            uow.with_root.append(Delete(keys.deliveries(self.context.tournament, id)))

        self.change(decide, nothing)

    def tries(self, id: int) -> list[Try]:
        def look(uow: UnitOfWork) -> list[Try]:
            return log_of(uow, uow.root.subscriptions.webhook(id).id).recent(uow.now)

        return self.read(look, keys.deliveries(self.context.tournament, id)).value

    def _card(self, uow: UnitOfWork, id: int) -> WebhookWithSecret:
        webhook = uow.root.subscriptions.webhook(id)
        secret = self.runner.tokens.webhook_secret(uow.root, id)
        return WebhookWithSecret(webhook, log_of(uow, id).is_disabled, secret)
